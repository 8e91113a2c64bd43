// A redundant counter that only counts up, and saturates.
module kmac_counter #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             clear_i,
  input  logic             increment_i,
  output logic [Width-1:0] count_o,
  output logic             err_o
);

  logic [Width-1:0] unused_next;

  prim_count #(
    .Width(Width),
    .EnableAlertTriggerSVA(1'b0),
    .PossibleActions(prim_count_pkg::Clr | prim_count_pkg::Incr)
  ) u_count (
    .clk_i,
    .rst_ni,
    .clr_i(clear_i),
    .set_i(1'b0),
    .set_cnt_i('0),
    .incr_en_i(increment_i),
    .decr_en_i(1'b0),
    .step_i(Width'(1)),
    .commit_i(1'b1),
    .cnt_o(count_o),
    .cnt_after_commit_o(unused_next),
    .err_o
  );

endmodule
