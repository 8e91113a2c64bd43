// The lanes that wait for the sponge. Unlike prim_fifo_sync it has parity, and wipes its storage.
module kmac_queue
  import kmac_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       clear_i,

  input  logic       push_i,   // Never when full.
  input  beat_t      beat_i,
  output logic       full_o,

  input  logic       pop_i,    // Never when empty.
  output beat_t      beat_o,
  output logic       empty_o,

  output logic [3:0] depth_o,
  output logic       err_o
);

  localparam int Depth = 12;  // As in the paper's simulator.

  logic [3:0] write_index, read_index;
  logic pointer_err;

  prim_fifo_sync_cnt #(
    .Depth (Depth),
    .Secure(1'b1)
  ) u_pointers (
    .clk_i,
    .rst_ni,
    .clr_i(clear_i),
    .incr_wptr_i(push_i),
    .incr_rptr_i(pop_i),
    .wptr_o(write_index),
    .rptr_o(read_index),
    .full_o,
    .empty_o,
    .depth_o,
    .err_o(pointer_err)
  );

  beat_t beats_q[Depth];
  logic [Depth-1:0] parity_q;

  // The storage has no reset of its own, and a reset may have cut a hash short.
  logic was_reset_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) was_reset_q <= 1'b1;
    else was_reset_q <= 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || was_reset_q) begin
      beats_q  <= '{default: '0};
      parity_q <= '0;
    end else if (push_i) begin
      beats_q[write_index]  <= beat_i;
      parity_q[write_index] <= ^beat_i;
    end
  end

  assign beat_o = empty_o ? '0 : beats_q[read_index];
  assign err_o  = pointer_err || !empty_o && ^beat_o != parity_q[read_index];

endmodule
