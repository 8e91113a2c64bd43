// The last step of a Montgomery multiplication, in each lane of a quarter word:
// u = (c + m q) / 2^w, less q if it is at least q.

module otbn_montgomery_finish
  import otbn_pkg::*;
(
  input  logic         narrow_i,
  input  logic [127:0] c_i,
  input  logic [127:0] m_q_i,
  input  logic [63:0]  q_i,  // In each lane.
  output logic [63:0]  result_o
);

  lanes_e       lanes;
  logic [127:0] sums;
  logic [63:0]  u, reduced;
  logic [3:0]   overflows, reaches_q;

  assign lanes = narrow_i ? Lanes16 : Lanes32;

  otbn_lane_adder #(.Chunks(4), .ChunkWidth(32)) u_adder (
    .lanes_i(lanes),
    .a_i    (c_i),
    .b_i    (m_q_i),
    .carry_i(1'b0),
    .sum_o  (sums),
    .carry_o(overflows)
  );

  assign u = halves(sums, narrow_i, .upper(1'b1));

  otbn_lane_adder #(.Chunks(4), .ChunkWidth(16)) u_subtractor (
    .lanes_i(lanes),
    .a_i    (u),
    .b_i    (~q_i),
    .carry_i(1'b1),
    .sum_o  (reduced),
    .carry_o(reaches_q)
  );

  for (genvar i = 0; i < 4; i++) begin : gen_chunks
    assign result_o[16*i+:16] = overflows[i] || reaches_q[i] ? reduced[16*i+:16] : u[16*i+:16];
  end

endmodule
