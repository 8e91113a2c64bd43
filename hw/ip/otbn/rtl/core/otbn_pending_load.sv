// Lets bn.ld retire before its data has come, without a write port or a register for that data.
//
// DMEM's output holds it until the next load, whose first cycle leaves the write port free. Until
// then it stands in for its register on the read ports, unless a write makes it obsolete.

module otbn_pending_load
  import otbn_pkg::*;
(
  input  logic              clk_i,
  input  logic              rst_ni,

  input  logic              start_i,  // A bn.ld to first_i.index retires.
  input  logic              end_i,    // A load begins, or the wipe.
  input  wide_t             data_i,
  output wdr_access_t       pending_o,

  input  wdr_access_t       first_i,  // The instruction's writes.
  input  wdr_access_t       second_i,

  input  wdr_access_t [2:0] reads_i,
  input  wide_t       [2:0] stored_i,
  output wide_t       [2:0] current_o,

  output logic              state_err_o
);

  function automatic logic [1:0] overlap(wdr_access_t one, wdr_access_t other);
    return one.index == other.index ? one.halves & other.halves : 2'b00;
  endfunction

  wdr_access_t pending_d;

  always_comb begin
    pending_d = pending_o;
    pending_d.halves &= ~(overlap(pending_o, first_i) | overlap(pending_o, second_i));
    if (end_i) pending_d = '0;
    if (start_i) pending_d = '{halves: 2'b11, index: first_i.index};
  end

  checked_flop #(.Width($bits(wdr_access_t))) u_pending (
    .clk_i,
    .rst_ni,
    .d_i  (pending_d),
    .q_o  (pending_o),
    .err_o(state_err_o)
  );

  for (genvar port = 0; port < 3; port++) begin : gen_ports
    logic [1:0] hits;
    assign hits = overlap(pending_o, reads_i[port]);
    assign current_o[port] = {hits[1] ? data_i[7:4] : stored_i[port][7:4],
                              hits[0] ? data_i[3:0] : stored_i[port][3:0]};
  end

endmodule
