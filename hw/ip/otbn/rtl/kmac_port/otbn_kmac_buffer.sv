// The KMAC port's four lanes, as eight words with check bits. The first wipe stands in for a reset.
module otbn_kmac_buffer
  import kmac_pkg::*;
(
  input  logic        clk_i,
  input  logic [3:0]  write_i,
  input  lane_t [3:0] lanes_i,
  output lane_t [3:0] lanes_o,
  output logic        damaged_o
);

  logic [7:0] word_err;
  assign damaged_o = |word_err;

  for (genvar i = 0; i < 8; i++) begin : gen_word
    logic [38:0] word_d, word_q;
    logic [6:0] syndrome;
    logic [31:0] unused_corrected;
    logic [1:0] unused_kind;

    prim_secded_inv_39_32_enc u_encode (
      .data_i(lanes_i[i/2][32*(i%2)+:32]),
      .data_o(word_d)
    );

    always_ff @(posedge clk_i) begin
      if (write_i[i/2]) word_q <= word_d;
    end

    prim_secded_inv_39_32_dec u_check (
      .data_i(word_q),
      .data_o(unused_corrected),
      .syndrome_o(syndrome),
      .err_o(unused_kind)
    );

    assign lanes_o[i/2][32*(i%2)+:32] = word_q[31:0];
    assign word_err[i] = |syndrome;
  end

endmodule
