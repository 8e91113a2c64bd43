// One product of 23 by 23 bits, or two of 12 by 12, from one array.
//
// Each pair of z's bits selects a row: 0, b, 2b or 3b. That halves the rows as Booth's recoding
// would, with cheaper cells and no signs. For narrow elements, the first six rows see only the
// lower half of b and the others only the upper, so the products come out 24 bits apart.

module otbn_split_multiplier (
  input  logic        narrow_i,
  input  logic [23:0] b_i,  // Two factors, or one that is below 2^23.
  input  logic [23:0] z_i,
  output logic [47:0] product_o
);

  localparam int Rows = 12;

  // 3b / 2 = b + b / 2. A narrow lower half leaves its top bit in the spacer.
  logic [12:0] high;
  logic [11:0] low;
  logic        spacer;

  otbn_sklansky_adder #(.Width(26)) u_thrice (
    .a_i  ({1'b0, b_i[23:12], !narrow_i, b_i[11:0]}),
    .b_i  ({2'b0, b_i[23:13], 1'b0, !narrow_i && b_i[12], b_i[11:1]}),
    .sum_o({high, spacer, low})
  );

  logic [25:0] once[2], thrice[2];  // For the rows of each half of z.

  assign once[0]   = narrow_i ? 26'(b_i[11:0]) : 26'(b_i[22:0]);
  assign once[1]   = narrow_i ? 26'(b_i[23:12]) << 12 : 26'(b_i);
  assign thrice[0] = narrow_i ? 26'({spacer, low, b_i[0]}) : 26'({high[11:0], low, b_i[0]});
  assign thrice[1] = {high, narrow_i ? 13'(b_i[12]) << 12 : {low, b_i[0]}};

  logic [47:0] rows[Rows], sum, carry;

  // The late bits of 3b fall into the tallest columns in the first rows, so those are added last.
  for (genvar i = 0; i < Rows; i++) begin : gen_rows
    logic [1:0]  digit;
    logic [25:0] multiple;

    assign digit    = z_i[2*i+:2];
    assign multiple = {26{digit == 2'd1}} & once[2*i/Rows] |
                      {26{digit == 2'd2}} & once[2*i/Rows] << 1 |
                      {26{digit == 2'd3}} & thrice[2*i/Rows];
    assign rows[Rows-1-i] = 48'(multiple) << 2 * i;
  end

  otbn_carry_save #(.Terms(Rows), .Width(48)) u_rows (.terms_i(rows), .sum_o(sum), .carry_o(carry));

  // The second row starts at bit 2, so nothing carries into the bits below 3.
  logic [2:0] unused_carry;
  assign unused_carry = carry[2:0];

  otbn_product_adder u_product (.sum_i(sum), .carry_i(carry[47:3]), .product_o);

endmodule
