// OTBN as a chip sees it: the core and its memories, behind TL-UL. See docs/hardware.md.
module otbn
  import otbn_isa_pkg::*;
  import otbn_pkg::*;
#(
  parameter int          ConfigId     = ConfigMax,
  parameter logic [31:0] BaseAddress  = '0,  // needed only if not aligned to the block's span
  parameter logic [1:0]  AlertAsyncOn = '1
) (
  input  logic                            clk_i,
  input  logic                            rst_ni,

  input  tlul_pkg::tl_h2d_t               tl_i,
  output tlul_pkg::tl_d2h_t               tl_o,
  output logic                            intr_done_o,
  output prim_mubi_pkg::mubi4_t           idle_o,

  input  prim_alert_pkg::alert_rx_t [1:0] alert_rx_i,  // 0 is fatal, 1 recoverable
  output prim_alert_pkg::alert_tx_t [1:0] alert_tx_o,

  input  lc_ctrl_pkg::lc_tx_t             lc_escalate_en_i,
  input  lc_ctrl_pkg::lc_tx_t             lc_rma_req_i,
  output lc_ctrl_pkg::lc_tx_t             lc_rma_ack_o,

  input  logic                            clk_edn_i,
  input  logic                            rst_edn_ni,
  output edn_pkg::edn_req_t               edn_rnd_o,
  input  edn_pkg::edn_rsp_t               edn_rnd_i,
  output edn_pkg::edn_req_t               edn_urnd_o,
  input  edn_pkg::edn_rsp_t               edn_urnd_i,

  input  keymgr_pkg::otbn_key_req_t       keymgr_key_i,

  output kmac_pkg::app_req_t              kmac_data_o,
  input  kmac_pkg::app_rsp_t              kmac_data_i
);

  localparam config_t Config = Configs[ConfigId];

  localparam int WordBits  = $bits(word_t);
  localparam int ImemWords = Config.imem_bytes / 4;
  localparam int DmemRows  = Config.dmem_bytes / 32;
  localparam int ImemAw    = $clog2(ImemWords);
  localparam int DmemAw    = $clog2(DmemRows);
  localparam int WipeAw    = ImemAw > DmemAw ? ImemAw : DmemAw;
  localparam int BusAw     = $clog2(Config.dmem_window + Config.dmem_bytes);

  otbn_reg_pkg::status_e status;
  logic                  idle, locked;

  assign idle   = status == otbn_reg_pkg::StatusIdle;
  assign locked = status == otbn_reg_pkg::StatusLocked;

  /////////
  // Bus //
  /////////

  logic             bus_req, bus_we, bus_error, bus_intg_err;
  logic [BusAw-1:0] bus_addr, offset;
  logic [3:0]       bus_be;
  word_t            bus_wdata, window_rdata;
  logic             is_register, is_imem, is_dmem, is_window, access;
  logic [31:0]      register_rdata;

  tlul_device #(
    .AddrWidth(BusAw)
  ) u_bus (
    .clk_i,
    .rst_ni,
    .tl_i,
    .tl_o,
    .req_o           (bus_req),
    .we_o            (bus_we),
    .addr_o          (bus_addr),
    .be_o            (bus_be),
    .wdata_o         (bus_wdata[31:0]),
    .wdata_intg_o    (bus_wdata[38:32]),
    .ready_i         (1'b1),
    .error_i         (bus_error),
    .rdata_i         (register_rdata),  // zero in a window
    .defer_i         (is_window && idle),
    .deferred_rdata_i(window_rdata),
    .intg_err_o      (bus_intg_err)
  );

  logic [BusAw-1:0] imem_offset, dmem_offset;

  assign offset      = bus_addr - BusAw'(BaseAddress);
  assign imem_offset = offset - BusAw'(Config.imem_window);
  assign dmem_offset = offset - BusAw'(Config.dmem_window);
  assign is_imem     = imem_offset < BusAw'(Config.imem_bytes);
  assign is_dmem     = dmem_offset < BusAw'(Config.dmem_bytes - Config.scratchpad_bytes);
  assign is_window   = is_imem || is_dmem;
  assign bus_error   = !(is_register || is_window) || (bus_we && bus_be != '1);
  assign access      = bus_req && !bus_error;

  logic host_imem, host_dmem;

  assign host_imem = access && idle && is_imem;
  assign host_dmem = access && idle && is_dmem;

  /////////////////////////////////
  // Registers and the sequencer //
  /////////////////////////////////

  core_state_e       core_state;
  err_bits_t         core_err, err;
  logic              cmd_valid, start, running, done, retire, escalate, core_has_memories;
  logic              software_errs_fatal, fatal, rma;
  logic              wipe_imem, wipe_dmem, wipe_write;
  logic [WipeAw-1:0] wipe_addr;
  logic [1:0]        alert_req, alert_test;
  logic              parity_err, sequencer_err, rnd_port_err, urnd_port_err, host_read_err;

  otbn_registers #(
    .AddrWidth(BusAw)
  ) u_registers (
    .clk_i,
    .rst_ni,
    .addr_i               (offset),
    .write_i              (access && bus_we),
    .wdata_i              (bus_wdata[31:0]),
    .mapped_o             (is_register),
    .rdata_o              (register_rdata),
    .status_i             (status),
    .start_i              (start),
    .running_i            (running),
    .done_i               (done),
    .retire_i             (retire),
    .err_i                (err),
    .loaded_i             ((host_imem || host_dmem) && bus_we),
    .loaded_imem_i        (is_imem),
    .loaded_index_i       (is_imem ? 15'(imem_offset[2+:ImemAw]) : 15'(dmem_offset[2+:DmemAw+3])),
    .cmd_valid_o          (cmd_valid),
    .software_errs_fatal_o(software_errs_fatal),
    .intr_done_o,
    .fatal_o              (fatal),
    .recoverable_o        (alert_req[1]),
    .test_fatal_o         (alert_test[0]),
    .test_recoverable_o   (alert_test[1]),
    .parity_err_o         (parity_err)
  );

  otbn_sequencer #(
    .ImemWords(ImemWords),
    .DmemRows (DmemRows)
  ) u_sequencer (
    .clk_i,
    .rst_ni,
    .cmd_valid_i        (cmd_valid),
    .cmd_i              (bus_wdata[7:0]),
    .lock_i             (fatal || rma),
    .status_o           (status),
    .running_o          (running),
    .done_o             (done),
    .state_err_o        (sequencer_err),
    .core_state_i       (core_state),
    .core_start_o       (start),
    .core_escalate_o    (escalate),
    .core_has_memories_o(core_has_memories),
    .wipe_imem_o        (wipe_imem),
    .wipe_dmem_o        (wipe_dmem),
    .wipe_write_o       (wipe_write),
    .wipe_addr_o        (wipe_addr)
  );

  ///////////////////////////////////
  // Errors, alerts and life cycle //
  ///////////////////////////////////

  lc_ctrl_pkg::lc_tx_t [0:0] lc_escalate_en, lc_rma_req;

  prim_lc_sync u_escalate_sync (
    .clk_i,
    .rst_ni,
    .lc_en_i(lc_escalate_en_i),
    .lc_en_o(lc_escalate_en)
  );

  prim_lc_sync u_rma_sync (
    .clk_i,
    .rst_ni,
    .lc_en_i(lc_rma_req_i),
    .lc_en_o(lc_rma_req)
  );

  assign rma = lc_rma_req[0] == lc_ctrl_pkg::On;

  prim_lc_sender u_rma_ack (
    .clk_i,
    .rst_ni,
    .lc_en_i(rma && locked ? lc_ctrl_pkg::On : lc_ctrl_pkg::Off),
    .lc_en_o(lc_rma_ack_o)
  );

  prim_mubi4_sender u_idle (
    .clk_i,
    .rst_ni,
    .mubi_i(prim_mubi_pkg::mubi4_bool_to_mubi(idle || locked)),
    .mubi_o(idle_o)
  );

  always_comb begin
    err = core_err;
    err.fatal.bus_intg_violation |= bus_intg_err;
    err.fatal.bad_internal_state |= parity_err || sequencer_err || host_read_err ||
                                    rnd_port_err || urnd_port_err;
    err.fatal.illegal_bus_access |= access && is_window && !idle && !locked;
    err.fatal.lifecycle_escalation |= lc_escalate_en[0] != lc_ctrl_pkg::Off;
  end

  assign alert_req[0] = fatal;

  for (genvar i = 0; i < 2; i++) begin : gen_alerts
    logic unused_ack, unused_state;

    prim_alert_sender #(
      .AsyncOn(AlertAsyncOn[i]),
      .IsFatal(i == 0)
    ) u_sender (
      .clk_i,
      .rst_ni,
      .alert_test_i (alert_test[i]),
      .alert_req_i  (alert_req[i]),
      .alert_ack_o  (unused_ack),
      .alert_state_o(unused_state),
      .alert_rx_i   (alert_rx_i[i]),
      .alert_tx_o   (alert_tx_o[i])
    );
  end

  //////////////
  // Memories //
  //////////////

  // The core, the host and a wipe take turns. A wipe writes zeros, whose check bits are wrong.
  logic              core_imem_req, core_dmem_req, core_dmem_write;
  logic [ImemAw-1:0] core_imem_addr;
  logic [DmemAw-1:0] core_dmem_addr;
  logic [7:0]        core_dmem_wmask, dmem_wmask;
  wide_t             core_dmem_wdata, dmem_bit_mask, dmem_rdata;
  word_t             imem_rdata, outside_wdata;
  logic              outside_write;

  assign outside_write = idle ? bus_we : wipe_write;
  assign outside_wdata = idle ? bus_wdata : '0;

  prim_ram_1p #(
    .Width          (WordBits),
    .Depth          (ImemWords),
    .DataBitsPerMask(WordBits)
  ) u_imem (
    .clk_i,
    .cfg_i  ('0),
    .req_i  (core_has_memories ? core_imem_req : host_imem || wipe_imem),
    .write_i(outside_write),
    .addr_i (core_has_memories ? core_imem_addr :
             idle              ? imem_offset[2+:ImemAw] : wipe_addr[ImemAw-1:0]),
    .wdata_i(outside_wdata),
    .wmask_i('1),
    .rdata_o(imem_rdata)
  );

  assign dmem_wmask = core_has_memories ? core_dmem_wmask : idle ? 8'd1 << dmem_offset[4:2] : '1;

  for (genvar i = 0; i < 8; i++) begin : gen_dmem_bit_mask
    assign dmem_bit_mask[i] = {WordBits{dmem_wmask[i]}};
  end

  // The internal wipe reads row 0, or DMEM's output would keep the run's last load.
  logic              flush_dmem;
  logic [DmemAw-1:0] run_dmem_addr;

  assign flush_dmem    = core_state == CoreWiping;
  assign run_dmem_addr = flush_dmem ? '0 : core_dmem_addr;

  prim_ram_1p #(
    .Width          ($bits(wide_t)),
    .Depth          (DmemRows),
    .DataBitsPerMask(WordBits)
  ) u_dmem (
    .clk_i,
    .cfg_i  ('0),
    .req_i  (core_has_memories ? core_dmem_req || flush_dmem : host_dmem || wipe_dmem),
    .write_i(core_has_memories ? core_dmem_write : outside_write),
    .addr_i (core_has_memories ? run_dmem_addr :
             idle              ? dmem_offset[5+:DmemAw] : wipe_addr[DmemAw-1:0]),
    .wdata_i(core_has_memories ? core_dmem_wdata : {8{outside_wdata}}),
    .wmask_i(dmem_bit_mask),
    .rdata_o(dmem_rdata)
  );

  // The bus sees a memory's output only in the cycle after the host's own read.
  logic       host_imem_q, host_dmem_q;
  logic [2:0] host_lane_q;

  // A flip here would answer with another word, check bits and all.
  checked_flop #(
    .Width(5)
  ) u_host_read (
    .clk_i,
    .rst_ni,
    .d_i  ({host_imem && !bus_we, host_dmem && !bus_we, host_dmem ? dmem_offset[4:2] : 3'b0}),
    .q_o  ({host_imem_q, host_dmem_q, host_lane_q}),
    .err_o(host_read_err)
  );

  assign window_rdata = host_imem_q ? imem_rdata : host_dmem_q ? dmem_rdata[host_lane_q] : '0;

  //////////////////////////
  // Entropy and the core //
  //////////////////////////

  logic         rnd_req, rnd_ack, rnd_fips, rnd_repeated;
  logic         urnd_req, urnd_ack, unused_urnd_fips, unused_urnd_repeated;
  logic [255:0] rnd_data, urnd_seed;

  otbn_entropy_port u_rnd_port (
    .clk_i,
    .rst_ni,
    .req_i      (rnd_req),
    .ack_o      (rnd_ack),
    .data_o     (rnd_data),
    .fips_o     (rnd_fips),
    .repeated_o (rnd_repeated),
    .forget_i   (core_state != CoreRunning),
    .state_err_o(rnd_port_err),
    .clk_edn_i,
    .rst_edn_ni,
    .edn_o      (edn_rnd_o),
    .edn_i      (edn_rnd_i)
  );

  otbn_entropy_port u_urnd_port (
    .clk_i,
    .rst_ni,
    .req_i      (urnd_req),
    .ack_o      (urnd_ack),
    .data_o     (urnd_seed),
    .fips_o     (unused_urnd_fips),
    .repeated_o (unused_urnd_repeated),
    .forget_i   (1'b1),
    .state_err_o(urnd_port_err),
    .clk_edn_i,
    .rst_edn_ni,
    .edn_o      (edn_urnd_o),
    .edn_i      (edn_urnd_i)
  );

  otbn_core #(
    .Config(Config)
  ) u_core (
    .clk_i,
    .rst_ni,
    .start_i              (start),
    .software_errs_fatal_i(software_errs_fatal),
    .escalate_i           (escalate),
    .state_o              (core_state),
    .err_o                (core_err),
    .retire_o             (retire),
    .imem_req_o           (core_imem_req),
    .imem_addr_o          (core_imem_addr),
    .imem_rdata_i         (imem_rdata),
    .dmem_req_o           (core_dmem_req),
    .dmem_write_o         (core_dmem_write),
    .dmem_addr_o          (core_dmem_addr),
    .dmem_wmask_o         (core_dmem_wmask),
    .dmem_wdata_o         (core_dmem_wdata),
    .dmem_rdata_i         (dmem_rdata),
    .rnd_req_o            (rnd_req),
    .rnd_ack_i            (rnd_ack),
    .rnd_data_i           (rnd_data),
    .rnd_fips_i           (rnd_fips),
    .rnd_repeated_i       (rnd_repeated),
    .urnd_req_o           (urnd_req),
    .urnd_ack_i           (urnd_ack),
    .urnd_seed_i          (urnd_seed),
    .key_valid_i          (keymgr_key_i.valid),
    .key_i                (keymgr_key_i.key),
    .kmac_o               (kmac_data_o),
    .kmac_i               (kmac_data_i)
  );

endmodule
