// BN-MAC: a 64-bit multiplier, and the 256-bit accumulator ACC.
//
// With Vector, it also does the vector multiplications, whose quarters collect in ACC.

module otbn_mac
  import otbn_pkg::*;
#(
  parameter bit Vector = 1'b0
) (
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         wipe_i,
  input  logic [255:0] wipe_data_i,

  input  mul_ctrl_t    ctrl_i,
  input  logic         proceed_i,  // The instruction has raised no error.
  input  logic [255:0] a_i,
  input  logic [255:0] b_i,
  input  logic [1:0]   qa_i,
  input  logic [1:0]   qb_i,
  input  logic [1:0]   shift_i,    // In quarter words.
  input  logic [3:0]   lane_i,
  input  logic [63:0]  mod_i,
  output logic [255:0] result_o,
  output logic         stall_o,

  input  logic         acc_write_i,
  input  logic [255:0] acc_wdata_i,
  output logic [255:0] acc_o,

  output logic         intg_err_o,
  output logic         state_err_o
);

  logic [1:0]   qa, qb;
  logic [63:0]  a, b, lanes;
  logic [127:0] product;
  logic         vector, active, lanes_valid, temporaries_corrupt, acc_corrupt;

  assign vector = Vector && ctrl_i.vector;
  assign active = ctrl_i.accumulate || vector;

  prim_blanker #(.Width(64)) u_a (.in_i(a_i[64*qa+:64]), .en_i(active), .out_o(a));
  prim_blanker #(.Width(64)) u_b (.in_i(b_i[64*qb+:64]), .en_i(active), .out_o(b));

  if (Vector) begin : gen_vector
    logic [1:0] quarter;

    assign qa = vector ? quarter : qa_i;
    assign qb = !vector ? qb_i : !ctrl_i.by_lane ? quarter :
                ctrl_i.narrow ? lane_i[3:2] : lane_i[2:1];

    otbn_mac_vector u_vector (
      .clk_i,
      .rst_ni,
      .wipe_i,
      .wipe_data_i  (wipe_data_i[191:0]),
      .whole_i      (ctrl_i.accumulate),
      .stepping_i   (vector && proceed_i),
      .narrow_i     (ctrl_i.narrow),
      .modular_i    (ctrl_i.modular),
      .by_lane_i    (ctrl_i.by_lane),
      .lane_i       (lane_i[1:0]),
      .mod_i,
      .quarter_o    (quarter),
      .a_i          (a),
      .b_i          (b),
      .product_o    (product),
      .lanes_o      (lanes),
      .lanes_valid_o(lanes_valid),
      .intg_err_o   (temporaries_corrupt),
      .state_err_o
    );

    assign stall_o = vector && !(lanes_valid && quarter == 2'd3);
  end else begin : gen_no_vector
    logic unused_vector;
    assign unused_vector = ^{rst_ni, ctrl_i.narrow, ctrl_i.modular, ctrl_i.by_lane, lane_i, mod_i};

    assign {qa, qb} = {qa_i, qb_i};
    assign product = a * b;
    assign {lanes, lanes_valid, temporaries_corrupt, stall_o, state_err_o} = '0;
  end

  logic [255:0] addend, sum, acc_d;
  wide_t        acc_words_d, acc_words_q;

  prim_blanker #(.Width(256)) u_addend (.in_i(acc_o), .en_i(ctrl_i.keep_acc), .out_o(addend));

  assign sum = addend + (256'(product) << 64 * shift_i);

  // The half that is shifted out appears in both halves of the result.
  always_comb begin
    if (vector) begin
      result_o = {lanes, acc_o[255:64]};
      acc_d = result_o;
    end else if (ctrl_i.accumulate) begin
      result_o = ctrl_i.shift_out ? {2{sum[127:0]}} : sum;
      acc_d = ctrl_i.shift_out ? sum >> 128 : sum;
    end else begin
      result_o = '0;
      acc_d = wipe_i ? wipe_data_i : acc_wdata_i;
    end
  end

  otbn_intg_enc u_acc_enc (.data_i(acc_d), .words_o(acc_words_d));
  otbn_intg_dec u_acc_dec (.words_i(acc_words_q), .data_o(acc_o), .err_o(acc_corrupt));

  logic computes;
  assign computes = proceed_i && (ctrl_i.accumulate || (vector && lanes_valid));

  always_ff @(posedge clk_i) begin
    if (wipe_i || acc_write_i || computes) acc_words_q <= acc_words_d;
  end

  assign intg_err_o = acc_corrupt || temporaries_corrupt;

endmodule
