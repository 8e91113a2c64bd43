// An adder whose carries take the fewest levels of logic. Yosys would choose a slower one.

module otbn_sklansky_adder #(
  parameter int Width = 1
) (
  input  logic [Width-1:0] a_i,
  input  logic [Width-1:0] b_i,
  output logic [Width-1:0] sum_o
);

  // Whether the bits from the start of a block up to each bit make a carry, or pass one on.
  logic [Width-1:0] makes, passes;

  // Each level joins pairs of blocks.
  always_comb begin
    makes  = a_i & b_i;
    passes = a_i ^ b_i;
    for (int size = 1; size < Width; size *= 2) begin
      for (int i = size; i < Width; i++) begin
        if (i / size % 2 == 1) begin
          makes[i]  |= passes[i] & makes[i/size*size-1];
          passes[i] &= passes[i/size*size-1];
        end
      end
    end
  end

  assign sum_o = a_i ^ b_i ^ makes << 1;

endmodule
