// BN-MULV: a whole vector multiplication, Montgomery reduction included, in one cycle.

module otbn_mulv (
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
  logic [63:0]  element;

  prim_blanker #(.Width(256)) u_a (.in_i(a_i), .en_i(enable_i), .out_o(a));
  prim_blanker #(.Width(256)) u_b (.in_i(b_i), .en_i(enable_i), .out_o(b));

  assign element = narrow_i ? {4{b[16*lane_i+:16]}} : {2{b[32*lane_i[2:0]+:32]}};

  for (genvar i = 0; i < 4; i++) begin : gen_quarters
    otbn_mulv_quarter u_quarter (
      .narrow_i,
      .modular_i,
      .a_i     (a[64*i+:64]),
      .b_i     (by_lane_i ? element : b[64*i+:64]),
      .mod_i,
      .result_o(result_o[64*i+:64])
    );
  end

endmodule
