// Ibex with two TL-UL ports. Its pipeline, multiplier and bit manipulation are Earl Grey's. It has
// no cache, PMP, debug module or second core in lockstep.
module top_pqc_cpu
  import ibex_pkg::*;
  import tlul_pkg::*;
#(
  parameter logic [31:0] BootAddress = '0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        fetch_enable_i,
  input  logic [14:0] irq_fast_i,

  output tl_h2d_t     fetch_o,
  input  tl_d2h_t     fetch_i,
  output tl_h2d_t     data_o,
  input  tl_d2h_t     data_i
);

  logic        instr_req, instr_gnt, instr_rvalid, instr_err;
  logic [31:0] instr_addr, instr_rdata;
  logic        data_req, data_gnt, data_we, data_rvalid, data_err;
  logic [3:0]  data_be;
  logic [31:0] data_addr, data_wdata, data_rdata;

  logic        unused_scramble_req, unused_double_fault, unused_sleep, unused_byte_offsets;
  logic [2:0]  unused_alerts;
  logic [6:0]  unused_wdata_intg;
  crash_dump_t unused_crash_dump;

  ibex_top #(
    .RV32M          (RV32MSingleCycle),
    .RV32B          (RV32BOTEarlGrey),
    .BranchTargetALU(1'b1),
    .WritebackStage (1'b1)
  ) u_ibex (
    .clk_i,
    .rst_ni,
    .test_en_i             (1'b0),
    .scan_rst_ni           (1'b1),
    .ram_cfg_i             ('0),
    .hart_id_i             ('0),
    .boot_addr_i           (BootAddress),
    .fetch_enable_i        (fetch_enable_i ? IbexMuBiOn : IbexMuBiOff),
    .instr_req_o           (instr_req),
    .instr_gnt_i           (instr_gnt),
    .instr_rvalid_i        (instr_rvalid),
    .instr_addr_o          (instr_addr),
    .instr_rdata_i         (instr_rdata),
    .instr_rdata_intg_i    ('0),
    .instr_err_i           (instr_err),
    .data_req_o            (data_req),
    .data_gnt_i            (data_gnt),
    .data_rvalid_i         (data_rvalid),
    .data_we_o             (data_we),
    .data_be_o             (data_be),
    .data_addr_o           (data_addr),
    .data_wdata_o          (data_wdata),
    .data_wdata_intg_o     (unused_wdata_intg),
    .data_rdata_i          (data_rdata),
    .data_rdata_intg_i     ('0),
    .data_err_i            (data_err),
    .irq_software_i        (1'b0),
    .irq_timer_i           (1'b0),
    .irq_external_i        (1'b0),
    .irq_fast_i,
    .irq_nm_i              (1'b0),
    .scramble_key_valid_i  (1'b0),
    .scramble_key_i        ('0),
    .scramble_nonce_i      ('0),
    .scramble_req_o        (unused_scramble_req),
    .debug_req_i           (1'b0),
    .crash_dump_o          (unused_crash_dump),
    .double_fault_seen_o   (unused_double_fault),
    .alert_minor_o         (unused_alerts[0]),
    .alert_major_internal_o(unused_alerts[1]),
    .alert_major_bus_o     (unused_alerts[2]),
    .core_sleep_o          (unused_sleep)
  );

  assign unused_byte_offsets = ^{instr_addr[1:0], data_addr[1:0]};

  tlul_host #(
    .Fetches(1'b1)
  ) u_fetch (
    .req_i   (instr_req),
    .gnt_o   (instr_gnt),
    .we_i    (1'b0),
    .addr_i  (instr_addr[31:2]),
    .be_i    ('1),
    .wdata_i ('0),
    .rvalid_o(instr_rvalid),
    .rdata_o (instr_rdata),
    .err_o   (instr_err),
    .tl_o    (fetch_o),
    .tl_i    (fetch_i)
  );

  tlul_host u_data (
    .req_i   (data_req),
    .gnt_o   (data_gnt),
    .we_i    (data_we),
    .addr_i  (data_addr[31:2]),
    .be_i    (data_be),
    .wdata_i (data_wdata),
    .rvalid_o(data_rvalid),
    .rdata_o (data_rdata),
    .err_o   (data_err),
    .tl_o    (data_o),
    .tl_i    (data_i)
  );

endmodule
