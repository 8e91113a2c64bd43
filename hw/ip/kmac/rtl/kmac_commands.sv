// Software's session: follows start, process, run and done, and refuses what is out of turn.
module kmac_commands
  import kmac_pkg::*;
  import kmac_reg_pkg::*;
#(
  parameter bit Masked = 1'b1
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          locked_i,
  input  logic          app_turn_i,

  input  logic [5:0]    command_i,        // For one cycle; otherwise CmdNone.
  input  logic          fifo_written_i,
  input  function_t     hash_i,
  input  logic          any_hash_i,       // Allow what no standard defines.
  input  logic          keyed_i,
  input  logic          key_valid_i,
  input  logic          key_lost_i,
  input  logic          entropy_ready_i,
  input  logic          starved_i,        // A hash would wait for ever, and the bus with it.
  input  logic [47:0]   function_name_i,  // The start of the prefix.

  input  logic          drained_i,        // The sponge has taken everything, and would take more.
  input  logic          squeezing_i,

  output logic          idle_o,
  output logic          absorb_o,         // The message may be written.
  output logic          flush_o,
  output logic          squeeze_o,        // The state may be read.

  output logic          start_o,
  output logic          finish_o,
  output logic          run_o,
  output logic          stop_o,
  output logic          done_o,           // The first output has arrived.

  output err_code_reg_t error_o,          // For one cycle.
  output logic          err_o
);

  localparam logic [47:0] EncodedKmac = {"C", "A", "M", "K", 8'd32, 8'd1};  // encode_string("KMAC")

  // Any two differ in three bits or more.
  typedef enum logic [5:0] {
    Idle    = 6'b001011,
    Absorb  = 6'b010101,
    Flush   = 6'b011110,
    Finish  = 6'b100110,
    Squeeze = 6'b101101,
    Run     = 6'b110011
  } state_e;

  state_e state_d, state_q;

  assign idle_o    = state_q == Idle;
  assign absorb_o  = state_q == Absorb;
  assign flush_o   = state_q == Flush;
  assign squeeze_o = state_q == Squeeze;

  logic in_order, key_missing, hash_refused, entropy_missing, wants_start;
  assign in_order = idle_o && command_i == CmdStart || absorb_o && command_i == CmdProcess ||
                    squeeze_o && command_i inside {CmdRun, CmdDone};
  assign key_missing = keyed_i && !key_valid_i;
  assign hash_refused = !is_standard(hash_i) && !any_hash_i;
  assign entropy_missing = Masked && keyed_i && !entropy_ready_i || starved_i;
  assign wants_start = idle_o && command_i == CmdStart && !app_turn_i && !locked_i;

  assign start_o  = wants_start && !key_missing && !hash_refused && !entropy_missing;
  assign finish_o = flush_o && drained_i;
  assign run_o    = squeeze_o && command_i == CmdRun;
  assign stop_o   = squeeze_o && command_i == CmdDone || key_lost_i || starved_i && !idle_o;
  assign done_o   = state_q == Finish && squeezing_i;

  always_comb begin
    state_d = state_q;
    err_o = 1'b0;
    unique case (state_q)
      Idle: if (start_o) state_d = Absorb;
      Absorb: if (command_i == CmdProcess) state_d = Flush;
      Flush: if (finish_o) state_d = Finish;
      Finish, Run: if (squeezing_i) state_d = Squeeze;
      Squeeze: if (run_o) state_d = Run;
      default: err_o = 1'b1;
    endcase
    if (stop_o || locked_i) state_d = Idle;
  end

  prim_sparse_fsm_flop #(
    .StateEnumT(state_e),
    .Width($bits(state_e)),
    .ResetValue(Idle),
    .EnableAlertTriggerSVA(1'b0)
  ) u_state (
    .clk_i,
    .rst_ni,
    .state_i(state_d),
    .state_o(state_q)
  );

  always_comb begin
    error_o = '0;
    if (key_lost_i || wants_start && key_missing) begin
      error_o.err_code = ErrCodeKeyInvalid;
    end else if (fifo_written_i && !absorb_o) begin
      error_o.err_code = ErrCodeFifoOutOfTurn;
    end else if (command_i != CmdNone && app_turn_i) begin
      error_o = '{err_code: ErrCodeCommandInAppTurn, detail: 24'(command_i)};
    end else if (command_i != CmdNone && !in_order) begin
      error_o = '{err_code: ErrCodeCommandOrder, detail: 24'(command_i)};
    end else if (wants_start && entropy_missing) begin
      error_o.err_code = ErrCodeEntropyNotReady;
    end else if (wants_start && !is_standard(hash_i)) begin
      error_o = '{err_code: ErrCodeModeStrength, detail: 24'(hash_i)};
    end else if (wants_start && keyed_i && function_name_i != EncodedKmac) begin
      error_o.err_code = ErrCodeFunctionName;
    end
  end

endmodule
