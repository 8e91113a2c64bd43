// bn.unpackv and bn.cbd: gives each element the next field of a string of bits.

module otbn_unpacker
  import otbn_lattice_pkg::*;
(
  input  logic         enable_i,
  input  logic         narrow_i,
  input  logic         binomial_i,
  input  logic [4:0]   width_i,
  input  logic [255:0] bits_i,
  output logic [255:0] elements_o
);

  logic [255:0] bits;

  prim_blanker #(.Width(256)) u_bits (.in_i(bits_i), .en_i(enable_i), .out_o(bits));

  always_comb begin
    elements_o = '0;
    for (int w = 1; w <= 24; w++) begin
      for (int i = 0; i < 16; i++) begin
        automatic int ones = 0;
        for (int j = 0; j < w && width_i == 5'(w); j++) begin
          if (binomial_i) begin
            if (w == 4 || w == 6) ones += bits[w*i+j] ? (j < w / 2 ? 1 : -1) : 0;
          end else if (narrow_i) begin
            if (KemWidths[w]) elements_o[16*i+j] = bits[w*i+j];
          end else if (DsaWidths[w] && i < 8 && j < DsaBits) begin
            elements_o[32*i+j] = bits[w*i+j];
          end
        end
        elements_o[16*i+:16] |= 16'(ones < 0 ? ones + KemQ : ones);
      end
    end
  end

endmodule
