// The last addition of otbn_split_multiplier.
//
// Synthesis keeps it apart. That cuts the lane's longest path in two, so the array, which is in
// the shorter piece, is mapped for area.

module otbn_product_adder (
  input  logic [47:0] sum_i,
  input  logic [47:3] carry_i,
  output logic [47:0] product_o
);

  assign product_o = {sum_i[47:3] + carry_i, sum_i[2:0]};

endmodule
