// RND: a buffer for one value from the entropy network.

module otbn_rnd (
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         clear_i,
  input  logic         wipe_i,
  input  logic [255:0] wipe_data_i,

  input  logic         prefetch_i,
  input  logic         read_i,  // Takes the value if it is valid, and asks for one if not.
  output logic         valid_o,
  output logic [255:0] data_o,
  output logic         not_fips_o,
  output logic         repeated_o,

  output logic         req_o,
  input  logic         ack_i,
  input  logic [255:0] data_i,
  input  logic         fips_i,
  input  logic         repeated_i,

  output logic         state_err_o
);

  logic [255:0] data_q;
  logic         full_d, full_q, pending_d, pending_q, not_fips_q, repeated_q, arrives;

  assign req_o   = pending_q || (read_i && !full_q);
  assign arrives = req_o && ack_i;

  assign pending_d = (req_o || (prefetch_i && !full_q)) && !arrives;
  assign full_d    = valid_o && !read_i && !clear_i && !wipe_i;

  assign valid_o    = full_q || arrives;
  assign data_o     = full_q ? data_q : data_i;
  assign not_fips_o = full_q ? not_fips_q : !fips_i;
  assign repeated_o = full_q ? repeated_q : repeated_i;

  always_ff @(posedge clk_i) begin
    if (wipe_i || arrives) data_q <= wipe_i ? wipe_data_i : data_i;
  end

  checked_flop #(.Width(4)) u_state (
    .clk_i,
    .rst_ni,
    .d_i  ({full_d, pending_d, full_d && not_fips_o, full_d && repeated_o}),
    .q_o  ({full_q, pending_q, not_fips_q, repeated_q}),
    .err_o(state_err_o)
  );

endmodule
