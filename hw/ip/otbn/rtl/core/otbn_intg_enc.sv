// Adds check bits to each 32-bit word of a value.

module otbn_intg_enc
  import otbn_pkg::*;
#(
  parameter int Words = 8
) (
  input  logic  [32*Words-1:0] data_i,
  output word_t [Words-1:0]    words_o
);

  for (genvar i = 0; i < Words; i++) begin : gen_words
    assign words_o[i] = protect(data_i[32*i+:32]);
  end

endmodule
