// A control register with an inverted copy. It resets to zero.
//
// An error shows until the next clock edge only, so it must be heeded in every cycle.

module checked_flop #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Width-1:0] d_i,
  output logic [Width-1:0] q_o,
  output logic             err_o
);

  logic [Width-1:0] inverse_q;

  // prim_flop is what keeps a technology library's synthesis from merging the two.
  prim_flop #(.Width(Width), .ResetValue('0)) u_value (.clk_i, .rst_ni, .d_i, .q_o);
  prim_flop #(.Width(Width), .ResetValue('1)) u_inverse (
    .clk_i,
    .rst_ni,
    .d_i(~d_i),
    .q_o(inverse_q)
  );

  assign err_o = q_o != ~inverse_q;

endmodule
