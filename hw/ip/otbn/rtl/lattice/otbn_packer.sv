// bn.packv: joins the low bits of the elements.

module otbn_packer
  import otbn_lattice_pkg::*;
(
  input  logic         enable_i,
  input  logic         narrow_i,
  input  logic [4:0]   width_i,
  input  logic [255:0] elements_i,
  output logic [255:0] bits_o
);

  logic [255:0] elements;

  prim_blanker #(.Width(256)) u_elements (.in_i(elements_i), .en_i(enable_i), .out_o(elements));

  // Each format is mere wiring.
  always_comb begin
    bits_o = '0;
    foreach (Formats[f]) begin
      automatic int           size   = Formats[f].size;
      automatic int           width  = Formats[f].width;
      automatic logic [255:0] joined = '0;

      if (selects(Formats[f], narrow_i, width_i)) begin
        for (int i = 0; i < 256 / size; i++) begin
          joined[width*i+:DsaBits] = DsaBits'(elements >> size * i) & field_mask(width);
        end
      end
      bits_o |= joined;
    end
  end

endmodule
