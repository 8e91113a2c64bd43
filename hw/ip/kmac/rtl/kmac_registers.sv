// The registers and windows of data/registers.yml, with the interrupts.
module kmac_registers
  import kmac_pkg::*;
  import kmac_reg_pkg::*;
(
  input  logic                         clk_i,
  input  logic                         rst_ni,

  input  tlul_pkg::tl_h2d_t            tl_i,
  output tlul_pkg::tl_d2h_t            tl_o,

  input  status_reg_t                  status_i,       // Without the update error, kept here.
  input  logic [9:0]                   hash_count_i,
  input  logic                         done_i,
  input  err_code_reg_t                error_i,
  input  logic                         entropy_timeout_i,

  output cfg_shadowed_reg_t            cfg_o,
  output logic [1:0][511:0]            key_o,
  output logic [2:0]                   key_len_o,
  output logic [PrefixWords-1:0][31:0] prefix_o,
  output entropy_period_reg_t          period_o,
  output logic [9:0]                   threshold_o,
  output logic                         entropy_ready_o,

  output cmd_reg_t                     cmd_o,          // Zero except in the cycle of a write.
  output logic                         seed_we_o,
  output logic [31:0]                  seed_o,

  output logic                         msg_we_o,
  output logic [31:0]                  msg_o,
  output logic [3:0]                   msg_strb_o,
  input  logic                         msg_ready_i,

  output logic [4:0]                   state_index_o,
  input  lane_t [1:0]                  state_lane_i,   // Zero if software may not see it.

  output logic [2:0]                   intr_o,
  output logic [1:0]                   alert_test_o,
  output logic                         update_err_o,
  output logic                         fatal_err_o
);

  localparam cfg_shadowed_reg_t CfgFields = '{
      kmac_en: '1, kstrength: '1, mode: '1, msg_endianness: '1, state_endianness: '1, sideload: '1,
      entropy_mode: '1, entropy_fast_process: '1, msg_mask: '1, entropy_ready: '1,
      en_unsupported_modestrength: '1, default: '0
  };

  function automatic logic [31:0] swap_bytes(logic [31:0] word);
    return {<<8{word}};
  endfunction

  logic req, we, ready, refused, bus_err;
  logic [11:0] addr;
  logic [3:0] be;
  logic [31:0] wdata, rdata, offset;
  logic [6:0] unused_wdata_intg;

  tlul_device #(.AddrWidth(12)) u_bus (
    .clk_i,
    .rst_ni,
    .tl_i,
    .tl_o,
    .req_o(req),
    .we_o(we),
    .addr_o(addr),
    .be_o(be),
    .wdata_o(wdata),
    .wdata_intg_o(unused_wdata_intg),
    .ready_i(ready),
    .error_i(refused),
    .rdata_i(rdata),
    .defer_i(1'b0),
    .deferred_rdata_i('0),
    .intg_err_o(bus_err)
  );

  logic in_registers, in_state, in_fifo, in_prefix, read, write, configure;
  logic [3:0] prefix_index;
  assign offset = 32'(addr);
  assign in_registers = offset <= ErrCodeOffset;
  assign in_state = offset - StateShare0Offset < 4 * (StateShare0Words + StateShare1Words);
  assign in_fifo = offset >= MsgFifoOffset;
  assign in_prefix = offset - PrefixOffset < 4 * PrefixWords;
  assign prefix_index = 4'((offset - PrefixOffset) >> 2);

  assign refused = we ? !(in_fifo || in_registers && be == '1) : !(in_registers || in_state);
  assign ready = !(we && in_fifo) || msg_ready_i;
  assign read = req && !we;
  assign write = req && we && ready && !refused;
  assign configure = write && status_i.sha3_idle;

  assign cmd_o = write && offset == CmdOffset ? wdata : '0;
  assign alert_test_o = write && offset == AlertTestOffset ? wdata[1:0] : '0;
  assign seed_we_o = write && offset == EntropySeedOffset;
  assign seed_o = wdata;
  assign msg_we_o = write && in_fifo;
  assign msg_o = cfg_o.msg_endianness ? swap_bytes(wdata) : wdata;
  assign msg_strb_o = cfg_o.msg_endianness ? {be[0], be[1], be[2], be[3]} : be;

  // Configuration

  logic cfg_committed, threshold_committed;
  logic [1:0] update_err, storage_err;

  kmac_shadowed #(.Width(32)) u_cfg (
    .clk_i,
    .rst_ni,
    .read_i(read && offset == CfgShadowedOffset),
    .write_i(configure && offset == CfgShadowedOffset),
    .data_i(wdata & CfgFields),
    .value_o(cfg_o),
    .committed_o(cfg_committed),
    .update_err_o(update_err[0]),
    .storage_err_o(storage_err[0])
  );

  kmac_shadowed #(.Width(10)) u_threshold (
    .clk_i,
    .rst_ni,
    .read_i(read && offset == EntropyRefreshThresholdShadowedOffset),
    .write_i(configure && offset == EntropyRefreshThresholdShadowedOffset),
    .data_i(wdata[9:0]),
    .value_o(threshold_o),
    .committed_o(threshold_committed),
    .update_err_o(update_err[1]),
    .storage_err_o(storage_err[1])
  );

  assign update_err_o = |update_err;
  assign fatal_err_o = bus_err || |storage_err;
  assign entropy_ready_o = cfg_o.entropy_ready &&
      cfg_o.entropy_mode inside {CfgShadowedEntropyModeEdn, CfgShadowedEntropyModeSoftware};

  logic [2*KeyShare0Words-1:0][31:0] key_q;  // The shares lie side by side.
  assign key_o = key_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      key_q     <= '0;
      key_len_o <= '0;
      prefix_o  <= '0;
      period_o  <= '0;
    end else if (status_i.alert_fatal_fault) begin
      key_q <= '0;
    end else if (configure) begin
      if (offset - KeyShare0Offset < $bits(key_q) / 8) begin
        key_q[5'((offset-KeyShare0Offset)>>2)] <= wdata;
      end
      if (offset == KeyLenOffset) key_len_o <= wdata[2:0];
      if (in_prefix) prefix_o[prefix_index] <= wdata;
      if (offset == EntropyPeriodOffset) period_o <= {wdata[31:16], 6'b0, wdata[9:0]};
    end
  end

  // Errors and interrupts

  err_code_reg_t error, error_q;
  logic cfg_new_q, update_err_q;
  logic [2:0] intr_enable_q, intr_state, intr_set, intr_cleared;
  logic [2:0] intr_q;  // Of fifo_empty, which is a level, only the test.

  always_comb begin
    error = error_i;
    if (cfg_new_q && cfg_o.entropy_ready && !entropy_ready_o) begin
      error = '{err_code: ErrCodeEntropyMode, detail: 24'(cfg_o.entropy_mode)};
    end else if (entropy_timeout_i) begin
      error = '{err_code: ErrCodeEntropyTimeout, detail: '0};
    end

    intr_set = {error.err_code != ErrCodeNone, 1'b0, done_i};
    intr_cleared = '0;
    if (write && offset == IntrStateOffset) intr_cleared = wdata[2:0] & 3'b101;
    if (write && offset == IntrTestOffset) begin
      intr_set |= wdata[2:0];
      intr_cleared = 3'b010;
    end
  end

  // A time-out may end a hash unnoticed. What software then does out of turn must not hide it.
  logic error_replaced;
  assign error_replaced =
      error.err_code != ErrCodeNone && error_q.err_code != ErrCodeEntropyTimeout;

  assign intr_state = intr_q | {1'b0, status_i.sha3_absorb && status_i.fifo_empty, 1'b0};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {error_q, cfg_new_q, update_err_q, intr_enable_q, intr_q, intr_o} <= '0;
    end else begin
      if (error_replaced || cmd_o.err_processed) error_q <= error;
      cfg_new_q <= cfg_committed;
      if (update_err_o || cfg_committed || threshold_committed) update_err_q <= update_err_o;
      if (write && offset == IntrEnableOffset) intr_enable_q <= wdata[2:0];
      intr_q <= intr_q & ~intr_cleared | intr_set;
      intr_o <= intr_state & intr_enable_q;
    end
  end

  // Reads

  logic [31:0] state_word;
  status_reg_t status;
  assign state_index_o = read && in_state ? addr[7:3] : '0;
  assign state_word = state_lane_i[addr[8]][32*addr[2]+:32];

  always_comb begin
    status = status_i;
    status.alert_recov_ctrl_update_err = update_err_q;
    unique case (offset)
      IntrStateOffset: rdata = 32'(intr_state);
      IntrEnableOffset: rdata = 32'(intr_enable_q);
      CfgRegwenOffset: rdata = 32'(status_i.sha3_idle);
      CfgShadowedOffset: rdata = cfg_o;
      StatusOffset: rdata = status;
      EntropyPeriodOffset: rdata = period_o;
      EntropyRefreshHashCntOffset: rdata = 32'(hash_count_i);
      EntropyRefreshThresholdShadowedOffset: rdata = 32'(threshold_o);
      ErrCodeOffset: rdata = error_q;
      default: rdata = '0;
    endcase
    if (in_prefix) rdata = prefix_o[prefix_index];
    if (in_state) rdata = cfg_o.state_endianness ? swap_bytes(state_word) : state_word;
  end

endmodule
