// BN-MAC's configurable multiplier, and the sequence in which it multiplies vectors.
//
// A vector goes through a quarter word at a time. bn.mulv takes one cycle for each, and bn.mulvm
// three: c = a b, then m = -c / q mod 2^w, then (c + m q) / 2^w.

module otbn_mac_vector
  import otbn_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         wipe_i,
  input  logic [191:0] wipe_data_i,

  input  logic         whole_i,    // One 64-bit product, for bn.mulqacc.
  input  logic         stepping_i, // A vector multiplication is under way.
  input  logic         narrow_i,
  input  logic         modular_i,
  input  logic         by_lane_i,
  input  logic [1:0]   lane_i,     // Within b_i.
  input  logic [63:0]  mod_i,

  output logic [1:0]   quarter_o,  // Which quarters a vector multiplication wants.
  input  logic [63:0]  a_i,
  input  logic [63:0]  b_i,

  output logic [127:0] product_o,
  output logic [63:0]  lanes_o,
  output logic         lanes_valid_o,

  output logic         intg_err_o,
  output logic         state_err_o
);

  typedef enum logic [1:0] {
    StepProduct,
    StepQuotient,
    StepFinish
  } step_e;

  logic [1:0] step_d, step_q, quarter_d;

  assign lanes_valid_o = !modular_i || step_q == StepFinish;

  always_comb begin
    {quarter_d, step_d} = '0;
    if (stepping_i) begin
      step_d = lanes_valid_o ? StepProduct : step_q + 2'd1;
      quarter_d = quarter_o + 2'(lanes_valid_o);
    end
  end

  checked_flop #(.Width(4)) u_sequence (
    .clk_i,
    .rst_ni,
    .d_i  ({quarter_d, step_d}),
    .q_o  ({quarter_o, step_q}),
    .err_o(state_err_o)
  );

  ////////////////
  // Multiplier //
  ////////////////

  logic [127:0] c, products;
  logic [63:0]  m, q, element, left, right;

  assign q = broadcast(mod_i[31:0], narrow_i);
  assign element = narrow_i ? {4{b_i[16*lane_i+:16]}} : {2{b_i[32*lane_i[0]+:32]}};

  always_comb begin
    unique case (step_q)
      StepQuotient: {left, right} = {halves(c, narrow_i, 1'b0), broadcast(mod_i[63:32], narrow_i)};
      StepFinish:   {left, right} = {m, q};
      default:      {left, right} = {a_i, by_lane_i ? element : b_i};
    endcase
  end

  otbn_lane_multiplier u_multiplier (.narrow_i, .a_i(left), .b_i(right), .products_o(products));

  // A 64-bit product also needs the partial products that mix the two 32-bit lanes.
  logic [63:0]  cross_a;
  logic [64:0]  cross_sum;
  logic [127:0] whole_products;

  prim_blanker #(.Width(64)) u_cross_a (.in_i(a_i), .en_i(whole_i), .out_o(cross_a));
  prim_blanker #(.Width(128)) u_whole (.in_i(products), .en_i(whole_i), .out_o(whole_products));

  assign cross_sum = cross_a[31:0] * b_i[63:32] + cross_a[63:32] * b_i[31:0];
  assign product_o = whole_products + {31'b0, cross_sum, 32'b0};

  //////////////////////////
  // Montgomery reduction //
  //////////////////////////

  word_t [5:0]  temporaries_d, temporaries_q;
  logic [127:0] final_c, m_q;
  logic [63:0]  low_halves, reduced;

  assign low_halves = halves(products, narrow_i, .upper(1'b0));

  otbn_intg_enc #(.Words(6)) u_temporaries_enc (
    .data_i (wipe_i ? wipe_data_i : {low_halves, products}),
    .words_o(temporaries_d)
  );

  always_ff @(posedge clk_i) begin
    if (wipe_i || (modular_i && step_q == StepProduct)) temporaries_q[3:0] <= temporaries_d[3:0];
    if (wipe_i || step_q == StepQuotient) temporaries_q[5:4] <= temporaries_d[5:4];
  end

  otbn_intg_dec #(.Words(6)) u_temporaries_dec (
    .words_i(temporaries_q),
    .data_o ({m, c}),
    .err_o  (intg_err_o)
  );

  prim_blanker #(.Width(128)) u_c (.in_i(c), .en_i(step_q[1]), .out_o(final_c));
  prim_blanker #(.Width(128)) u_m_q (.in_i(products), .en_i(step_q[1]), .out_o(m_q));

  otbn_montgomery_finish u_finish (
    .narrow_i,
    .c_i     (final_c),
    .m_q_i   (m_q),
    .q_i     (q),
    .result_o(reduced)
  );

  assign lanes_o = modular_i ? reduced : low_halves;

endmodule
