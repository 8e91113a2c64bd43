// The two moduli, and the formats of their residues.

package otbn_lattice_pkg;

  // ML-KEM's residues lie in elements of 16 bits, which are called narrow, and ML-DSA's in 32.
  localparam int KemQ    = 3329;
  localparam int KemBits = 12;
  localparam int DsaQ    = 8380417;
  localparam int DsaBits = 23;

  localparam logic [1:0] OrderZip   = 2'd1;
  localparam logic [1:0] OrderUnzip = 2'd2;

  // Bit w is set if fields of w bits can be packed and unpacked.
  localparam logic [31:0] KemWidths = 1 << 1 | 1 << 4 | 1 << 5 | 1 << 10 | 1 << 11 | 1 << 12;
  localparam logic [31:0] DsaWidths = 1 << 1 | 1 << 3 | 1 << 4 | 1 << 6 | 1 << 10 | 1 << 13 |
                                      1 << 18 | 1 << 20 | 1 << 24;

endpackage
