// Barrett's reduction of a product p by one of the two moduli, with shifts for multiplications.
//
// It estimates p / q to a few fraction bits, and subtracts the whole part k. The first fraction bit
// tells where that leaves r = p - k q:
//
//   0: -0.49 q < r < 0.49 q        1: 0 <= r < q

module otbn_barrett
  import otbn_lattice_pkg::*;
#(
  parameter  bit Narrow = 1'b0,
  localparam int Bits   = Narrow ? KemBits : DsaBits
) (
  input  logic [2*Bits-1:0] product_i,
  output logic [Bits:0]     u_o,  // r = u + v + 1, with a sign bit.
  output logic [Bits:0]     v_o,
  output logic              unsigned_o
);

  localparam int Q        = Narrow ? KemQ : DsaQ;
  localparam int Fraction = Narrow ? 4 : 3;
  localparam int Width    = Bits + 1 + Fraction;

  // The estimate is s + c + carry.
  logic [Width-1:0] p, s, c;
  logic             carry;

  assign p = Width'(product_i[2*Bits-1:Bits-Fraction]);

  if (Narrow) begin : gen_kem
    // p + (p >> 2) - (p >> 6) - (p >> 8) + 1. The bounds hold by trial of every product.
    //
    // Complements stand for the negative terms, and add 1,023 + 255. So 1,280 is taken away above
    // the shorter one, and 3 put back where the adders have room.
    logic [Width-1:0] first_s, first_c, second_c;

    otbn_carry_save #(.Width(Width)) u_first (
      .terms_i('{Width'(10'(~p >> 6)), Width'(8'(~p >> 8)) | Width'(-1280), p >> 2}),
      .sum_o  (first_s),
      .carry_o(first_c)
    );

    otbn_carry_save #(.Width(Width)) u_second (
      .terms_i('{p, first_c | Width'(1), first_s}),
      .sum_o  (s),
      .carry_o(second_c)
    );

    assign {c, carry} = {second_c | Width'(1), 1'b1};
  end else begin : gen_dsa
    // p + (p >> 10) + (p >> 20) - (p >> 23) + 3, in eighths. The series lacks less than 0.006, the
    // first two terms lose less than 1/8 each, and the last two together between -7/64 and 1/8. So
    // r / q is the estimate's fraction plus something between -31/64 and 0.006.
    logic [5:0] rest;

    assign rest = 6'(p >> 20) - 6'(p >> 23) + 6'd3;

    otbn_carry_save #(.Width(Width)) u_terms (
      .terms_i('{p, p >> 10, Width'(rest)}),
      .sum_o  (s),
      .carry_o(c)
    );

    assign carry = 1'b0;
  end

  // q = Odd 2^Shift + 1, so r - 1 = p + ~k - Odd k 2^Shift. The last term takes only the Low bits
  // of k. The High ones need no adder of their own, as ~(s + c + k_carry) = ~s + ~c + !k_carry.
  localparam int Shift = $clog2((Q - 1) & (1 - Q));
  localparam int Odd   = Q >> Shift;
  localparam int Low   = Bits + 1 - Shift;
  localparam int High  = Shift;

  logic [Low-1:0]      k_low, top_u, top_v;
  logic [High-1:0]     high_u, high_v;
  logic [Fraction-2:0] unused_fraction;
  logic                k_carry;

  assign {k_carry, k_low, unsigned_o, unused_fraction} =
      {1'b0, s[Low+Fraction-1:0]} + {1'b0, c[Low+Fraction-1:0]} + (Low + Fraction + 1)'(carry);

  otbn_carry_save #(.Width(High)) u_high (
    .terms_i('{product_i[Bits-:High], ~s[Width-1-:High], ~c[Width-1-:High]}),
    .sum_o  (high_u),
    .carry_o(high_v)
  );

  logic [Bits:0] u, v;

  assign u = {high_u, product_i[Low-1:0]};
  assign v = {high_v | High'(!k_carry), ~k_low};

  otbn_carry_save #(.Width(Low)) u_top (
    .terms_i('{v[Bits:Shift], u[Bits:Shift], Low'(-Odd) * k_low}),
    .sum_o  (top_u),
    .carry_o(top_v)
  );

  assign u_o = {top_u, u[Shift-1:0]};
  assign v_o = {top_v, v[Shift-1:0]};

endmodule
