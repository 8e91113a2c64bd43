// The two stages before execution: reading IMEM, and decoding into flops.
//
// Control signals come from flops so that blanking is free of glitches. A second decoder, which
// supplies the operands, checks them against the stored instruction and its check bits.
//
// While one instruction executes, IMEM's output holds the next, and the request is for the one
// after that. The loop stack says ahead of time where that is, so going round costs no cycle. A
// branch or jump starts afresh, which costs one.

module otbn_fetch
  import otbn_isa_pkg::*;
  import otbn_pkg::*;
#(
  parameter  config_t Config  = Configs[ConfigBase],
  localparam int      PcWidth = $clog2(Config.imem_bytes / 4)
) (
  input  logic               clk_i,
  input  logic               rst_ni,

  input  logic               redirect_i,  // Refill from next_pc_i.
  input  logic               advance_i,   // Or take the waiting instruction, which is at next_pc_i.
  input  logic               flush_i,
  input  logic [PcWidth-1:0] next_pc_i,
  input  logic [PcWidth-1:0] after_next_pc_i,

  output logic               imem_req_o,
  output logic [PcWidth-1:0] imem_addr_o,
  input  word_t              imem_rdata_i,

  output logic               valid_o,
  output logic [PcWidth-1:0] pc_o,
  output ctrl_t              ctrl_o,
  output operands_t          operands_o,

  output logic               intg_err_o,
  output logic               state_err_o
);

  logic take, drop;
  assign drop = redirect_i || flush_i;
  assign take = advance_i && !drop;

  assign imem_req_o  = redirect_i || take;
  assign imem_addr_o = redirect_i ? next_pc_i : after_next_pc_i;

  logic position_err;

  checked_flop #(.Width(1 + PcWidth)) u_position (
    .clk_i,
    .rst_ni,
    .d_i  ({take || (valid_o && !drop), imem_req_o ? next_pc_i : pc_o}),
    .q_o  ({valid_o, pc_o}),
    .err_o(position_err)
  );

  word_t     insn_q;
  ctrl_t     fetched_ctrl, expected_ctrl;
  operands_t unused_operands;

  otbn_decoder #(.Config(Config)) u_predecoder (
    .insn_i    (imem_rdata_i[31:0]),
    .ctrl_o    (fetched_ctrl),
    .operands_o(unused_operands)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      insn_q <= '0;
      ctrl_o <= '0;
    end else if (take || drop) begin
      insn_q <= take ? imem_rdata_i : '0;
      ctrl_o <= take ? fetched_ctrl : '0;
    end
  end

  otbn_decoder #(.Config(Config)) u_decoder (
    .insn_i    (insn_q[31:0]),
    .ctrl_o    (expected_ctrl),
    .operands_o(operands_o)
  );

  assign intg_err_o  = valid_o && is_corrupt(insn_q);
  assign state_err_o = position_err || ctrl_o != (valid_o ? expected_ctrl : '0);

endmodule
