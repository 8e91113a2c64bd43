// Zips or unzips the elements of two words, or leaves them in order.

module otbn_zipper
  import otbn_lattice_pkg::*;
(
  input  logic         narrow_i,
  input  logic [1:0]   order_i,
  input  logic [511:0] pair_i,
  output logic [511:0] pair_o
);

  logic [511:0] zipped[2], unzipped[2];  // By narrow_i.

  for (genvar narrow = 0; narrow < 2; narrow++) begin : gen_sizes
    localparam int Size = 32 >> narrow;

    for (genvar i = 0; i < 512; i += Size) begin : gen_elements
      localparam int Place = i % 256 * 2 + i / 256 * Size;

      assign zipped[narrow][Place+:Size] = pair_i[i+:Size];
      assign unzipped[narrow][i+:Size]   = pair_i[Place+:Size];
    end
  end

  always_comb begin
    pair_o = order_i == OrderNone ? pair_i : '0;
    for (int narrow = 0; narrow < 2; narrow++) begin
      pair_o |= narrow_i == 1'(narrow) && order_i == OrderZip ? zipped[narrow] : '0;
      pair_o |= narrow_i == 1'(narrow) && order_i == OrderUnzip ? unzipped[narrow] : '0;
    end
  end

endmodule
