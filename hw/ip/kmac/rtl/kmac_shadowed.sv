// A register that takes a value only when it is written twice, and keeps an inverted copy.
module kmac_shadowed #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             read_i,         // Forgets a first write.
  input  logic             write_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] value_o,
  output logic             committed_o,    // data_i is being taken.
  output logic             update_err_o,   // The second write differs.
  output logic             storage_err_o
);

  logic [Width-1:0] unused_next, unused_read;
  logic unused_phase;

  prim_subreg_shadow #(.DW(Width)) u_register (
    .clk_i,
    .rst_ni,
    .rst_shadowed_ni(rst_ni),
    .re(read_i),
    .we(write_i),
    .wd(data_i),
    .de(1'b0),
    .d('0),
    .qe(committed_o),
    .q(value_o),
    .ds(unused_next),
    .qs(unused_read),
    .phase(unused_phase),
    .err_update(update_err_o),
    .err_storage(storage_err_o)
  );

endmodule
