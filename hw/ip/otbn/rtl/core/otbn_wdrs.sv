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

  wide_t b_words;
  logic  a_corrupt, b_corrupt;

  // AND-OR ports are smaller than the trees of multiplexers that indexing would give, and blank
  // themselves: an instruction that reads no wide register brings none out.
  always_comb begin
    a_words_o = '0;
    b_words   = '0;
    for (int i = 0; i < 32; i++) begin
      a_words_o |= read_a_i && index_a_i == 5'(i) ? regs_q[i] : '0;
      b_words   |= read_b_i && index_b_i == 5'(i) ? regs_q[i] : '0;
    end
  end

  otbn_intg_dec u_a_dec (.words_i(a_words_o), .data_o(a_o), .err_o(a_corrupt));
  otbn_intg_dec u_b_dec (.words_i(b_words), .data_o(b_o), .err_o(b_corrupt));

  assign intg_err_o = (read_a_i && a_corrupt) || (read_b_i && b_corrupt);

endmodule
