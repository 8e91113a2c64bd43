// bn.keep: appends the candidates that are below q to a partly filled word.

module otbn_sieve
  import otbn_lattice_pkg::*;
(
  input  logic         enable_i,
  input  logic         narrow_i,
  input  logic [4:0]   offset_i,  // The bytes of partial_i that are filled.
  input  logic [255:0] partial_i,
  input  logic [255:0] candidates_i,
  output logic [255:0] word_o,
  output logic [255:0] partial_o,
  output logic [5:0]   bytes_o
);

  logic [255:0] partial, candidates;
  logic [511:0] list;
  logic [4:0]   tail;
  logic         unused_offset;

  prim_blanker #(.Width(256)) u_partial (.in_i(partial_i), .en_i(enable_i), .out_o(partial));
  prim_blanker #(.Width(256)) u_new (.in_i(candidates_i), .en_i(enable_i), .out_o(candidates));

  assign unused_offset = offset_i[0];

  always_comb begin
    tail = 5'(offset_i[4:1]);
    list = 512'(partial) & ~({512{1'b1}} << 16 * tail);
    for (int i = 0; i < 16; i++) begin
      if (narrow_i ? candidates[16*i+:16] < 16'(KemQ) : candidates[32*(i/2)+:32] < DsaQ) begin
        list[16*tail+:16] = candidates[16*i+:16];
        tail += 5'(enable_i);
      end
    end
  end

  assign word_o    = list[255:0];
  assign partial_o = tail[4] ? list[511:256] : word_o;
  assign bytes_o   = {tail - 5'(offset_i[4:1]), 1'b0};

endmodule
