// A quarter word of BN-MULV: c = a b, then m = -c / q mod 2^w, then (c + m q) / 2^w.

module otbn_mulv_quarter
  import otbn_pkg::*;
(
  input  logic        narrow_i,
  input  logic        modular_i,
  input  logic [63:0] a_i,
  input  logic [63:0] b_i,
  input  logic [63:0] mod_i,  // -1 / q above q.
  output logic [63:0] result_o
);

  logic [127:0] products, c, m_q;
  logic [63:0]  q, c_low, m, reduced;

  otbn_lane_multiplier u_product (.narrow_i, .a_i, .b_i, .products_o(products));

  prim_blanker #(.Width(128)) u_c (.in_i(products), .en_i(modular_i), .out_o(c));

  assign q     = broadcast(mod_i[31:0], narrow_i);
  assign c_low = halves(c, narrow_i, .upper(1'b0));

  // Only the lower halves of these products count, which takes half an array.
  logic [15:0] factor_low, factor_high;

  assign factor_low  = mod_i[47:32];
  assign factor_high = narrow_i ? '0 : mod_i[63:48];

  for (genvar i = 0; i < 2; i++) begin : gen_quotients
    logic [15:0] low, high, carried;

    assign {high, low} = c_low[32*i+:32];
    assign {carried, m[32*i+:16]} = low * factor_low;
    assign m[32*i+16+:16] = high * factor_low + low * factor_high + (narrow_i ? '0 : carried);
  end

  otbn_lane_multiplier u_m_q (.narrow_i, .a_i(m), .b_i(q), .products_o(m_q));

  otbn_montgomery_finish u_finish (.narrow_i, .c_i(c), .m_q_i(m_q), .q_i(q), .result_o(reduced));

  assign result_o = modular_i ? reduced : halves(products, narrow_i, .upper(1'b0));

endmodule
