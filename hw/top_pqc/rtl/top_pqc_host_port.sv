// The console and the other registers through which a program talks to whoever runs the SoC. Each
// write shows at the outputs for one cycle. Reads are errors.
module top_pqc_host_port (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  tlul_pkg::tl_h2d_t tl_i,
  output tlul_pkg::tl_d2h_t tl_o,

  output logic              valid_o,
  output logic [3:0]        offset_o,
  output logic [31:0]       data_o
);

  logic        req, we, error, unused_intg_err;
  logic [3:0]  offset, be;
  logic [31:0] wdata;
  logic [6:0]  unused_wdata_intg;

  tlul_device #(
    .AddrWidth(4)
  ) u_bus (
    .clk_i,
    .rst_ni,
    .tl_i,
    .tl_o,
    .req_o           (req),
    .we_o            (we),
    .addr_o          (offset),
    .be_o            (be),
    .wdata_o         (wdata),
    .wdata_intg_o    (unused_wdata_intg),
    .ready_i         (1'b1),
    .error_i         (error),
    .rdata_i         ('0),
    .defer_i         (1'b0),
    .deferred_rdata_i('0),
    .intg_err_o      (unused_intg_err)
  );

  assign error = !we || be != '1;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {valid_o, offset_o, data_o} <= '0;
    else {valid_o, offset_o, data_o} <= {req && !error, offset, wdata};
  end

endmodule
