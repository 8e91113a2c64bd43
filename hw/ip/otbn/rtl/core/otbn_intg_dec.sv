// Checks each word of a value, and strips the check bits.

module otbn_intg_dec
  import otbn_pkg::*;
#(
  parameter int Words = 8
) (
  input  word_t [Words-1:0]    words_i,
  output logic  [32*Words-1:0] data_o,
  output logic                 err_o
);

  logic [Words-1:0] corrupt;

  for (genvar i = 0; i < Words; i++) begin : gen_words
    assign data_o[32*i+:32] = words_i[i][31:0];
    assign corrupt[i] = is_corrupt(words_i[i]);
  end

  assign err_o = |corrupt;

endmodule
