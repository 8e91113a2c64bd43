// Two 32-bit or four 16-bit products of a quarter word, each twice as wide as its lane.
//
// The narrow ones come from the same array, without the partial products that mix two lanes.

module otbn_lane_multiplier (
  input  logic         narrow_i,
  input  logic [63:0]  a_i,
  input  logic [63:0]  b_i,
  output logic [127:0] products_o
);

  for (genvar i = 0; i < 2; i++) begin : gen_lanes
    logic [31:0] a, b, for_low, for_high;

    assign a = a_i[32*i+:32];
    assign b = b_i[32*i+:32];
    assign for_low  = narrow_i ? a & 32'h0000ffff : a;
    assign for_high = narrow_i ? a & 32'hffff0000 : a;
    assign products_o[64*i+:64] = for_low * b[15:0] + {for_high, 16'b0} * b[31:16];
  end

endmodule
