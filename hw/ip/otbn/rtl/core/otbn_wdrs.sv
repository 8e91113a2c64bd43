// The 256-bit registers: two read ports, and a write port with an enable for each half.

module otbn_wdrs
  import otbn_pkg::*;
(
  input  logic         clk_i,

  input  logic         read_a_i,
  input  logic [4:0]   index_a_i,
  output logic [255:0] a_o,
  output wide_t        a_words_o,  // With its check bits, for a store.

  input  logic         read_b_i,
  input  logic [4:0]   index_b_i,
  output logic [255:0] b_o,

  input  logic [1:0]   write_halves_i,
  input  logic [4:0]   write_index_i,
  input  wide_t        wdata_i,

  output logic         intg_err_o
);

  wide_t regs_q[32];

  always_ff @(posedge clk_i) begin
    if (write_halves_i[0]) regs_q[write_index_i][3:0] <= wdata_i[3:0];
    if (write_halves_i[1]) regs_q[write_index_i][7:4] <= wdata_i[7:4];
  end

  // The units blank their own operands, so the ports need not.
  logic a_corrupt, b_corrupt;

  assign a_words_o = regs_q[index_a_i];

  otbn_intg_dec u_a_dec (.words_i(a_words_o), .data_o(a_o), .err_o(a_corrupt));
  otbn_intg_dec u_b_dec (.words_i(regs_q[index_b_i]), .data_o(b_o), .err_o(b_corrupt));

  assign intg_err_o = (read_a_i && a_corrupt) || (read_b_i && b_corrupt);

endmodule
