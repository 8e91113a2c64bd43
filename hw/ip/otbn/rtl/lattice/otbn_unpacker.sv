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

  logic [255:0] bits, samples;

  prim_blanker #(.Width(256)) u_bits (.in_i(bits_i), .en_i(enable_i), .out_o(bits));

  otbn_binomial u_binomial (
    .eta_2_i  (binomial_i && width_i == 5'd4),
    .eta_3_i  (binomial_i && width_i == 5'd6),
    .bits_i   (bits[95:0]),
    .samples_o(samples)
  );

  // Each format is mere wiring.
  always_comb begin
    elements_o = samples;
    foreach (Formats[f]) begin
      automatic int           size   = Formats[f].size;
      automatic int           width  = Formats[f].width;
      automatic logic [255:0] spread = '0;

      if (!binomial_i && selects(Formats[f], narrow_i, width_i)) begin
        for (int i = 0; i < 256 / size; i++) begin
          spread |= 256'(bits[width*i+:DsaBits] & field_mask(width)) << size * i;
        end
      end
      elements_o |= spread;
    end
  end

endmodule
