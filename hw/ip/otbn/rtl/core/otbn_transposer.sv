// bn.trn1 and bn.trn2: interleaves the even or the odd elements of two words.

module otbn_transposer (
  input  logic [255:0] a_i,
  input  logic [255:0] b_i,
  input  logic [1:0]   size_i,  // Elements have 16 << size_i bits.
  input  logic         odd_i,
  output logic [255:0] result_o
);

  logic [255:0] by_size[4];

  for (genvar size = 0; size < 4; size++) begin : gen_sizes
    localparam int Width = 16 << size;
    localparam logic [255:0] Even = {(128 / Width){{Width{1'b0}}, {Width{1'b1}}}};

    assign by_size[size] = odd_i ? (a_i >> Width & Even) | (b_i & ~Even)
                                 : (a_i & Even) | (b_i << Width & ~Even);
  end

  assign result_o = by_size[size_i];

endmodule
