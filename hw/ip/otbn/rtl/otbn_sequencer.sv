// The block's operations, as STATUS shows them: runs, memory wipes, and the way into the lock.
module otbn_sequencer
  import otbn_reg_pkg::*;
#(
  parameter  int ImemWords = 2,
  parameter  int DmemRows  = 2,
  localparam int WipeSteps = ImemWords > DmemRows ? ImemWords : DmemRows,
  localparam int WipeAw    = $clog2(WipeSteps)
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,

  input  logic                  cmd_valid_i,
  input  logic [7:0]            cmd_i,
  input  logic                  lock_i,         // a fatal error or an RMA request
  output status_e               status_o,
  output logic                  running_o,      // from EXECUTE until its `done`
  output logic                  done_o,
  output logic                  state_err_o,

  input  otbn_pkg::core_state_e core_state_i,
  output logic                  core_start_o,
  output logic                  core_escalate_o,
  output logic                  core_has_memories_o,

  // A wipe writes every address. Its last step is a read, which clears the memory's output too.
  output logic                  wipe_imem_o,
  output logic                  wipe_dmem_o,
  output logic                  wipe_write_o,
  output logic [WipeAw-1:0]     wipe_addr_o
);

  // Any two differ in at least three bits, and none is all zeros or all ones.
  typedef enum logic [5:0] {
    Initial  = 6'b000001,  // the core's wipe after reset
    Idle     = 6'b001010,
    Execute  = 6'b010100,  // a run, and the core's wipe after it
    WipeDmem = 6'b011111,
    WipeImem = 6'b100111,
    Aborting = 6'b101100,  // as Locking, but a run awaits its `done`
    Locking  = 6'b110010,  // wiping everything
    Locked   = 6'b111001
  } state_e;

  state_e state_d, state_q;

  prim_sparse_fsm_flop #(
    .StateEnumT(state_e),
    .Width     ($bits(state_e)),
    .ResetValue(Initial)
  ) u_state (
    .clk_i,
    .rst_ni,
    .state_i(state_d),
    .state_o(state_q)
  );

  logic [WipeAw:0] step, last_step, unused_next_step;
  logic            step_err, wiped;

  // A damaged count locks the block, and the wipe starts over.
  prim_count #(
    .Width(WipeAw + 1)
  ) u_step (
    .clk_i,
    .rst_ni,
    .clr_i             (state_d != state_q || step_err),
    .set_i             (1'b0),
    .set_cnt_i         ('0),
    .incr_en_i         (wipe_write_o),
    .decr_en_i         (1'b0),
    .step_i            ((WipeAw + 1)'(1)),
    .commit_i          (1'b1),
    .cnt_o             (step),
    .cnt_after_commit_o(unused_next_step),
    .err_o             (step_err)
  );

  assign last_step = (WipeAw + 1)'(!wipe_imem_o ? DmemRows : !wipe_dmem_o ? ImemWords : WipeSteps);
  assign wiped     = step == last_step && !step_err;

  assign wipe_imem_o  = state_q inside {WipeImem, Aborting, Locking};
  assign wipe_dmem_o  = state_q inside {WipeDmem, Aborting, Locking};
  assign wipe_write_o = (wipe_imem_o || wipe_dmem_o) && !wiped;
  assign wipe_addr_o  = step[WipeAw-1:0];

  logic core_idle, core_locked, in_service, state_invalid, core_astray;

  assign core_idle   = core_state_i == otbn_pkg::CoreIdle;
  assign core_locked = core_state_i == otbn_pkg::CoreLocked;
  assign in_service  = state_q inside {Initial, Idle, Execute, WipeDmem, WipeImem};

  // An invalid state counts as a run, so that a host that waits for one gets its answer.
  assign state_invalid = !in_service && !(state_q inside {Aborting, Locking, Locked});
  assign running_o     = state_q inside {Execute, Aborting} || state_invalid;

  assign core_escalate_o     = lock_i || !in_service;
  assign core_has_memories_o = state_q == Execute;
  assign core_start_o        = state_q == Idle && state_d == Execute;

  assign core_astray = state_q inside {Initial, Execute} ? core_locked : !core_idle;
  assign state_err_o = state_invalid || step_err || (core_astray && !core_escalate_o);

  always_comb begin
    state_d = state_q;
    done_o  = 1'b0;
    if (in_service && lock_i) begin
      state_d = running_o ? Aborting : Locking;
    end else begin
      case (state_q)
        Initial: if (core_idle) state_d = Idle;
        Idle: begin
          if (cmd_valid_i && cmd_i == CmdExecute) state_d = Execute;
          if (cmd_valid_i && cmd_i == CmdSecWipeDmem) state_d = WipeDmem;
          if (cmd_valid_i && cmd_i == CmdSecWipeImem) state_d = WipeImem;
        end
        Execute: begin
          done_o = core_idle;
          if (done_o) state_d = Idle;
        end
        WipeDmem, WipeImem: begin
          done_o = wiped;
          if (done_o) state_d = Idle;
        end
        Aborting, Locking: begin
          if (wiped && core_locked) begin
            done_o  = running_o;
            state_d = Locked;
          end
        end
        Locked:  state_d = Locked;
        default: state_d = Aborting;
      endcase
    end
  end

  always_comb begin
    case (state_q)
      Idle:     status_o = StatusIdle;
      WipeDmem: status_o = StatusBusySecWipeDmem;
      WipeImem: status_o = StatusBusySecWipeImem;
      Locked:   status_o = StatusLocked;
      default:  status_o = StatusBusySecWipeInt;
    endcase
    if (state_q == Execute && core_state_i == otbn_pkg::CoreRunning) status_o = StatusBusyExecute;
  end

endmodule
