// a + r mod q, where r = u + v + 1.
//
// The caller knows a and r well enough to say whether q should be taken away in advance, so that
// the sum lies in [-q, q). One adder then does, and q is added back if the sum is negative.

module otbn_modular_adder
  import otbn_lattice_pkg::*;
(
  input  logic       narrow_i,
  input  split_t     a_i,
  input  split_t     u_i,
  input  split_t     v_i,
  // For each half:
  input  logic [1:0] lower_i,   // Take q away.
  input  logic [1:0] forced_i,  // Let raise_i say whether to add it back, and not the sign.
  input  logic [1:0] raise_i,
  output split_t     sum_o
);

  split_t lowered, a, s, c, ones, sum;

  // q - 1 ends in many zeros. The remaining 1 cancels that of r.
  assign lowered = narrow_i ? {a_i[1] - HalfBits'(KemQ - 1), a_i[0] - HalfBits'(KemQ - 1)}
                            : a_i - split_t'(DsaQ - 1);
  assign a       = half_mask(lower_i) & lowered | ~half_mask(lower_i) & a_i;

  otbn_carry_save #(.Width($bits(split_t))) u_terms (
    .terms_i('{u_i, v_i, a}),
    .sum_o  (s),
    .carry_o(c)
  );

  // The lowest bit of each number's carries is free for it.
  assign ones = {HalfBits'(narrow_i), HalfBits'(1)};
  assign sum  = split_sum(s, c & ~ones | ones & ~half_mask(lower_i), narrow_i);

  logic [1:0] raise;
  split_t     flips;  // The bits that adding q would change.

  assign raise = forced_i & raise_i | ~forced_i & signs(sum, narrow_i);
  assign flips = narrow_i ? sum ^ {sum[1] + HalfBits'(KemQ), sum[0] + HalfBits'(KemQ)}
                          : sum ^ (sum + split_t'(DsaQ));
  assign sum_o = sum ^ flips & half_mask(raise);

endmodule
