// BN-MULV: a whole vector multiplication, Montgomery reduction included, in one cycle.

module otbn_mulv
  import otbn_pkg::*;
(
  input  logic         enable_i,
  input  logic         narrow_i,
  input  logic         modular_i,
  input  logic         by_lane_i,
  input  logic [3:0]   lane_i,
  input  logic [255:0] a_i,
  input  logic [255:0] b_i,
  input  logic [63:0]  mod_i,
  output logic [255:0] result_o
);

  logic [255:0] a, b;
  logic [63:0]  q, minus_q_inverse, element;

  prim_blanker #(.Width(256)) u_a (.in_i(a_i), .en_i(enable_i), .out_o(a));
  prim_blanker #(.Width(256)) u_b (.in_i(b_i), .en_i(enable_i), .out_o(b));

  assign q = broadcast(mod_i[31:0], narrow_i);
  assign minus_q_inverse = broadcast(mod_i[63:32], narrow_i);
  assign element = narrow_i ? {4{b[16*lane_i+:16]}} : {2{b[32*lane_i[2:0]+:32]}};

  for (genvar i = 0; i < 4; i++) begin : gen_quarters
    logic [127:0] products, c, m, m_q;
    logic [63:0]  reduced;

    otbn_lane_multiplier u_product (
      .narrow_i,
      .a_i       (a[64*i+:64]),
      .b_i       (by_lane_i ? element : b[64*i+:64]),
      .products_o(products)
    );

    prim_blanker #(.Width(128)) u_c (.in_i(products), .en_i(modular_i), .out_o(c));

    otbn_lane_multiplier u_m (
      .narrow_i,
      .a_i       (halves(c, narrow_i, .upper(1'b0))),
      .b_i       (minus_q_inverse),
      .products_o(m)
    );

    otbn_lane_multiplier u_m_q (
      .narrow_i,
      .a_i       (halves(m, narrow_i, .upper(1'b0))),
      .b_i       (q),
      .products_o(m_q)
    );

    otbn_montgomery_finish u_finish (.narrow_i, .c_i(c), .m_q_i(m_q), .q_i(q), .result_o(reduced));

    assign result_o[64*i+:64] = modular_i ? reduced : halves(products, narrow_i, .upper(1'b0));
  end

endmodule
