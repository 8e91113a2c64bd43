// The two moduli, and the formats of their residues.

package otbn_lattice_pkg;

  // ML-KEM's residues lie in elements of 16 bits, which are called narrow, and ML-DSA's in 32.
  localparam int KemQ    = 3329;
  localparam int KemBits = 12;
  localparam int DsaQ    = 8380417;
  localparam int DsaBits = 23;

  localparam logic [1:0] OrderNone  = 2'd0;
  localparam logic [1:0] OrderZip   = 2'd1;
  localparam logic [1:0] OrderUnzip = 2'd2;

  // Elements of `size` bits, packed in fields of `width` bits.
  typedef struct packed {
    int size;
    int width;
  } format_t;

  localparam format_t Formats[15] = '{
    '{16, 1}, '{16, 4}, '{16, 5}, '{16, 10}, '{16, 11}, '{16, 12},
    '{32, 1}, '{32, 3}, '{32, 4}, '{32, 6}, '{32, 10}, '{32, 13}, '{32, 18}, '{32, 20}, '{32, 24}
  };

  function automatic logic selects(format_t format, logic narrow, logic [4:0] width);
    return format.size == (narrow ? 16 : 32) && format.width == int'(width);
  endfunction

  // A field holds no more bits than a residue.
  function automatic logic [DsaBits-1:0] field_mask(int width);
    return ~({DsaBits{1'b1}} << width);
  endfunction

  // Residues with a sign bit: two narrow ones, or a wide one in the low 24 bits.
  localparam int HalfBits = KemBits + 1;
  typedef logic [1:0][HalfBits-1:0] split_t;

  function automatic split_t split_sum(split_t a, split_t b, logic narrow);
    split_t sum;
    logic   unused_spacer;  // 1 + 0 passes the lower half's carry on, and 0 + 0 stops it.
    {sum[1], unused_spacer, sum[0]} = {a[1], !narrow, a[0]} + {b[1], 1'b0, b[0]};
    return sum;
  endfunction

  // For each half, the sign of the number that it belongs to.
  function automatic logic [1:0] signs(split_t value, logic narrow);
    return narrow ? {value[1][KemBits], value[0][KemBits]} : {2{value[1][DsaBits-HalfBits]}};
  endfunction

  function automatic split_t half_mask(logic [1:0] halves);
    return {{HalfBits{halves[1]}}, {HalfBits{halves[0]}}};
  endfunction

endpackage
