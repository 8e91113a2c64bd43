// The four datapaths of the lattice instructions, side by side on the same inputs.

module lattice_tb (
  input  logic         enable_i,
  input  logic         narrow_i,
  input  logic         multiply_i,
  input  logic         low_i,
  input  logic         add_i,
  input  logic         binomial_i,
  input  logic [1:0]   order_i,
  input  logic [4:0]   width_i,
  input  logic [4:0]   offset_i,
  input  logic [255:0] a_i,
  input  logic [255:0] b_i,
  input  logic [255:0] z_i,
  output logic [255:0] x_o,
  output logic [255:0] y_o,
  output logic [255:0] elements_o,
  output logic [255:0] bits_o,
  output logic [255:0] word_o,
  output logic [255:0] partial_o,
  output logic [5:0]   bytes_o
);

  otbn_butterflies u_butterflies (.*);
  otbn_unpacker u_unpacker (.bits_i(a_i), .*);
  otbn_packer u_packer (.elements_i(a_i), .*);
  otbn_sieve u_sieve (.partial_i(a_i), .candidates_i(b_i), .*);

endmodule
