// The butterfly on one element of 32 bits, or two of 16.
//
// The product is reduced only to a number r in (-q, q), and that is left as two summands. The sum
// and the difference then each take one adder and one correction.

module otbn_butterfly_lane
  import otbn_lattice_pkg::*;
(
  input  logic        narrow_i,
  input  logic        multiply_i,
  input  logic        low_i,
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  input  logic [31:0] z_i,
  output logic [31:0] x_o,
  output logic [31:0] y_o
);

  function automatic logic [23:0] factors(logic [31:0] lane);
    logic [3:0] unused_top = lane[31:28];
    return narrow_i ? {lane[16+:KemBits], lane[0+:KemBits]} : 24'(lane[0+:DsaBits]);
  endfunction

  function automatic logic [31:0] elements(split_t value);
    return narrow_i ? {16'(value[1][0+:KemBits]), 16'(value[0][0+:KemBits])} : 32'(DsaBits'(value));
  endfunction

  logic [47:0] product;

  otbn_split_multiplier u_multiplier (
    .narrow_i,
    .b_i      (factors(b_i)),
    .z_i      (factors(z_i)),
    .product_o(product)
  );

  split_t           kem_u, kem_v, u, v;
  logic [DsaBits:0] dsa_u, dsa_v;
  logic [1:0]       kem_unsigned, r_unsigned;
  logic             dsa_unsigned;

  for (genvar i = 0; i < 2; i++) begin : gen_kem
    otbn_barrett #(.Narrow(1'b1)) u_barrett (
      .product_i (product[24*i+:24]),
      .u_o       (kem_u[i]),
      .v_o       (kem_v[i]),
      .unsigned_o(kem_unsigned[i])
    );
  end

  otbn_barrett #(.Narrow(1'b0)) u_dsa (
    .product_i (product[2*DsaBits-1:0]),
    .u_o       (dsa_u),
    .v_o       (dsa_v),
    .unsigned_o(dsa_unsigned)
  );

  // A wide number ignores the two top bits, so they need no multiplexer.
  assign u          = narrow_i ? kem_u : {kem_u[1][KemBits-:2], dsa_u};
  assign v          = narrow_i ? kem_v : {kem_v[1][KemBits-:2], dsa_v};
  assign r_unsigned = narrow_i ? kem_unsigned : {2{dsa_unsigned}};

  split_t     a, x, y;
  logic [1:0] a_upper, a_unreduced, r_negative;

  assign a = narrow_i ? {HalfBits'(a_i[16+:KemBits]), HalfBits'(a_i[0+:KemBits])}
                      : split_t'(a_i[0+:DsaBits]);

  for (genvar i = 0; i < 2; i++) begin : gen_ranges
    assign a_upper[i]     = narrow_i ? a_i[16*i+:KemBits] >= KemBits'(KemQ / 2) : a_i[DsaBits-1];
    assign a_unreduced[i] = narrow_i ? a_i[16*i+:KemBits] >= KemBits'(KemQ)
                                     : a_i[0+:DsaBits] >= DsaBits'(DsaQ);
  end

  // With t = r mod q, an unreduced a gives a - q + t and a - t, whatever their size.
  assign r_negative = ~signs(split_sum(~u, ~v, narrow_i), narrow_i);

  // Given a's half of the range and r's bounds, these choices keep both results in [-q, q).
  otbn_modular_adder u_x (
    .narrow_i,
    .a_i     (a),
    .u_i     (u),
    .v_i     (v),
    .lower_i (a_upper | r_unsigned),
    .forced_i(a_unreduced),
    .raise_i (r_negative),
    .sum_o   (x)
  );

  // -r = ~u + ~v + 1.
  otbn_modular_adder u_y (
    .narrow_i,
    .a_i     (a),
    .u_i     (~u),
    .v_i     (~v),
    .lower_i (a_upper & ~r_unsigned | a_unreduced),
    .forced_i(a_unreduced),
    .raise_i (~r_negative),
    .sum_o   (y)
  );

  logic [31:0] low_product;

  assign low_product = {narrow_i ? product[24+:16] : product[16+:16], product[15:0]};

  assign x_o = !multiply_i ? a_i : low_i ? low_product : elements(x);
  assign y_o = !multiply_i ? b_i : elements(y);

endmodule
