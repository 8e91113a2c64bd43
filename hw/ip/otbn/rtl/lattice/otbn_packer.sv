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

  always_comb begin
    bits_o = '0;
    for (int w = 1; w <= 24; w++) begin
      for (int j = 0; j < w && j < DsaBits && width_i == 5'(w); j++) begin
        for (int i = 0; i < 16 && narrow_i && KemWidths[w]; i++) bits_o[w*i+j] = elements[16*i+j];
        for (int i = 0; i < 8 && !narrow_i && DsaWidths[w]; i++) bits_o[w*i+j] = elements[32*i+j];
      end
    end
  end

endmodule
