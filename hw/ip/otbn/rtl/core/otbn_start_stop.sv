// The life of the core: seeding URND, running, wiping, and locking after a fatal error.
//
// A wipe has two rounds with a fresh seed between them, so that no value that a program could have
// seen stays. Each round walks the register files, and overwrites all other state in every cycle.

module otbn_start_stop
  import otbn_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        start_i,
  input  logic        stop_i,
  input  logic        fatal_i,

  output core_state_e state_o,
  output logic        urnd_req_o,
  input  logic        urnd_ack_i,
  output logic        first_fetch_o,
  output logic        priming_o,  // The cycle before the first instruction.
  output logic        executing_o,
  output logic        wipe_o,
  output logic [4:0]  wipe_index_o,

  output logic        state_err_o
);

  // Any two differ in at least three bits.
  typedef enum logic [5:0] {
    StFirstWipe  = 6'b000001,
    StReseed     = 6'b100111,
    StSecondWipe = 6'b010100,
    StIdle       = 6'b001010,
    StSeed       = 6'b110010,
    StPrime      = 6'b101100,
    StExecute    = 6'b011111,
    StLocked     = 6'b111001
  } state_e;

  state_e state_d, state_q;
  logic   doomed_d, doomed_q, round_over, counter_err;

  prim_sparse_fsm_flop #(
    .Width     ($bits(state_e)),
    .StateEnumT(state_e),
    .ResetValue(StFirstWipe)
  ) u_state (
    .clk_i,
    .rst_ni,
    .state_i(state_d),
    .state_o(state_q)
  );

  assign doomed_d   = doomed_q || fatal_i;
  assign round_over = &wipe_index_o;

  checked_flop #(.Width(6)) u_progress (
    .clk_i,
    .rst_ni,
    .d_i  ({doomed_d, wipe_o ? wipe_index_o + 5'd1 : 5'd0}),
    .q_o  ({doomed_q, wipe_index_o}),
    .err_o(counter_err)
  );

  // A request for a seed must stand until it is answered, even after a fatal error.
  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StFirstWipe:  if (round_over) state_d = StReseed;
      StReseed:     if (urnd_ack_i) state_d = StSecondWipe;
      StSecondWipe: if (round_over) state_d = doomed_d ? StLocked : StIdle;
      StIdle:       if (doomed_d || start_i) state_d = doomed_d ? StFirstWipe : StSeed;
      StSeed:       if (urnd_ack_i) state_d = doomed_d ? StFirstWipe : StPrime;
      StPrime:      state_d = doomed_d ? StFirstWipe : StExecute;
      StExecute:    if (doomed_d || stop_i) state_d = StFirstWipe;
      StLocked:     ;
      default:      state_d = StFirstWipe;
    endcase
  end

  assign state_err_o = counter_err || !(state_q inside {
      StFirstWipe, StReseed, StSecondWipe, StIdle, StSeed, StPrime, StExecute, StLocked});

  assign urnd_req_o    = state_q inside {StReseed, StSeed};
  assign first_fetch_o = state_q == StSeed && urnd_ack_i;
  assign priming_o     = state_q == StPrime;
  assign executing_o   = state_q == StExecute;
  assign wipe_o        = state_q inside {StFirstWipe, StSecondWipe};

  always_comb begin
    unique case (state_q)
      StIdle:                     state_o = CoreIdle;
      StSeed, StPrime, StExecute: state_o = CoreRunning;
      StLocked:                   state_o = CoreLocked;
      default:                    state_o = CoreWiping;
    endcase
  end

endmodule
