// An adder that works on its whole width, on pairs of chunks, or on single chunks.
//
// It is one ordinary adder with a spacer bit between the chunks, so synthesis can pick any
// structure for it. A spacer of 1 + 0 passes the carry on. One of c + c starts the next lane with
// carry c, and leaves the last lane's carry in its sum bit.

module otbn_lane_adder
  import otbn_pkg::*;
#(
  parameter  int Chunks     = 16,
  parameter  int ChunkWidth = 16,
  parameter  bit Splits     = 1'b1,
  localparam int Width      = Chunks * ChunkWidth
) (
  input  lanes_e            lanes_i,  // Lanes32 for pairs, and Lanes16 for single chunks.
  input  logic [Width-1:0]  a_i,
  input  logic [Width-1:0]  b_i,
  input  logic              carry_i,  // Into each lane.
  output logic [Width-1:0]  sum_o,
  output logic [Chunks-1:0] carry_o   // For each chunk, out of the lane that it is in.
);

  if (Splits) begin : gen_lanes
    logic [Chunks-1:0][ChunkWidth:0] a, b, sum;

    for (genvar i = 0; i < Chunks; i++) begin : gen_chunks
      logic [1:0] spacer;

      if (i == Chunks - 1) begin : gen_top
        assign spacer = '0;
      end else begin : gen_inner
        logic ends_lane;
        assign ends_lane = lanes_i == Lanes16 || (lanes_i == Lanes32 && i % 2 == 1);
        assign spacer = ends_lane ? {2{carry_i}} : 2'b10;
      end

      assign a[i] = {spacer[1], a_i[ChunkWidth*i+:ChunkWidth]};
      assign b[i] = {spacer[0], b_i[ChunkWidth*i+:ChunkWidth]};
      assign sum_o[ChunkWidth*i+:ChunkWidth] = sum[i][ChunkWidth-1:0];
      assign carry_o[i] = lanes_i == Lanes16 ? sum[i][ChunkWidth] :
                          lanes_i == Lanes32 ? sum[i|1][ChunkWidth] : sum[Chunks-1][ChunkWidth];
    end

    assign sum = a + b + $bits(sum)'(carry_i);
  end else begin : gen_whole
    logic carry, unused_lanes;
    assign {carry, sum_o} = {1'b0, a_i} + {1'b0, b_i} + (Width + 1)'(carry_i);
    assign carry_o = {Chunks{carry}};
    assign unused_lanes = ^lanes_i;
  end

endmodule
