// BN-ALU: a funnel shifter, then adder X and the logic unit; adder Y corrects X's sum by MOD.
//
// With Lanes, both adders split, and the shifter gains masks that stop bits from crossing lanes.
// With Packs, it has a packer before its upper half and an unpacker behind it.

module otbn_alu_bignum
  import otbn_pkg::*;
#(
  parameter bit Lanes      = 1'b0,
  parameter bit Transposes = 1'b0,
  parameter bit Packs      = 1'b0
) (
  input  alu_ctrl_t    ctrl_i,
  input  logic [255:0] a_i,
  input  logic [255:0] b_i,
  input  logic [9:0]   immediate_i,
  input  logic [7:0]   funnel_shift_i,
  input  logic [4:0]   lane_shift_i,
  input  logic [1:0]   element_size_i,
  input  logic [4:0]   field_width_i,
  input  logic [255:0] mod_i,
  input  logic         carry_i,
  input  logic         select_a_i,

  output logic [255:0] result_o,
  output logic         carry_o  // Or borrow.
);

  /////////////
  // Shifter //
  /////////////

  logic [255:0] upper_a, upper_b, upper_fields, lower, shifted;

  prim_blanker #(.Width(256)) u_upper_a (.in_i(a_i), .en_i(ctrl_i.a_to_upper), .out_o(upper_a));
  prim_blanker #(.Width(256)) u_upper_b (.in_i(b_i), .en_i(ctrl_i.b_to_upper), .out_o(upper_b));
  prim_blanker #(.Width(256)) u_lower (.in_i(b_i), .en_i(ctrl_i.b_to_lower), .out_o(lower));

  assign shifted = 256'({upper_a | upper_b | upper_fields, lower} >> funnel_shift_i);

  ////////////
  // Adders //
  ////////////

  logic [255:0] x_a, x_shifted, x_b, x, y_a, y_b, y, modulus, modular_sum;
  logic [15:0]  x_carries, y_carries, corrects;

  prim_blanker #(.Width(256)) u_x_a (.in_i(a_i), .en_i(ctrl_i.to_adder), .out_o(x_a));
  prim_blanker #(.Width(256)) u_x_b (.in_i(shifted), .en_i(ctrl_i.to_adder), .out_o(x_shifted));

  assign x_b = x_shifted | (ctrl_i.with_immediate ? 256'(immediate_i) : '0);

  otbn_lane_adder #(.Splits(Lanes)) u_adder_x (
    .lanes_i(ctrl_i.lanes),
    .a_i    (x_a),
    .b_i    (ctrl_i.subtract ? ~x_b : x_b),
    .carry_i(ctrl_i.subtract ^ (ctrl_i.with_carry && carry_i)),
    .sum_o  (x),
    .carry_o(x_carries)
  );

  assign carry_o = x_carries[15] ^ ctrl_i.subtract;

  assign modulus = Lanes && ctrl_i.lanes != LanesWhole
                 ? {4{broadcast(mod_i[31:0], ctrl_i.lanes == Lanes16)}} : mod_i;

  prim_blanker #(.Width(256)) u_y_a (.in_i(x), .en_i(ctrl_i.to_modulus_adder), .out_o(y_a));
  prim_blanker #(.Width(256)) u_y_b (.in_i(modulus), .en_i(ctrl_i.to_modulus_adder), .out_o(y_b));

  otbn_lane_adder #(.Splits(Lanes)) u_adder_y (
    .lanes_i(ctrl_i.lanes),
    .a_i    (y_a),
    .b_i    (ctrl_i.subtract ? y_b : ~y_b),
    .carry_i(!ctrl_i.subtract),
    .sum_o  (y),
    .carry_o(y_carries)
  );

  // A difference needs correcting if it borrowed, and a sum if it is at least MOD.
  assign corrects = ctrl_i.subtract ? ~x_carries : x_carries | y_carries;

  for (genvar i = 0; i < 16; i++) begin : gen_correction
    assign modular_sum[16*i+:16] = corrects[i] ? y[16*i+:16] : x[16*i+:16];
  end

  ///////////
  // Logic //
  ///////////

  logic [255:0] logic_a, logic_b;

  prim_blanker #(.Width(256)) u_logic_a (.in_i(a_i), .en_i(ctrl_i.to_logic), .out_o(logic_a));
  prim_blanker #(.Width(256)) u_logic_b (.in_i(shifted), .en_i(ctrl_i.to_logic), .out_o(logic_b));

  ///////////
  // Lanes //
  ///////////

  logic [255:0] transposed, shifted_lanes, lane_result, unpacked;

  if (Transposes) begin : gen_transposer
    logic [255:0] trn_a, trn_b;

    prim_blanker #(.Width(256)) u_trn_a (.in_i(a_i), .en_i(ctrl_i.to_transposer), .out_o(trn_a));
    prim_blanker #(.Width(256)) u_trn_b (.in_i(b_i), .en_i(ctrl_i.to_transposer), .out_o(trn_b));

    otbn_transposer u_transposer (
      .a_i     (trn_a),
      .b_i     (trn_b),
      .size_i  (element_size_i),
      .odd_i   (ctrl_i.odd_elements),
      .result_o(transposed)
    );
  end else begin : gen_no_transposer
    logic unused_transposer;
    assign unused_transposer = ^{ctrl_i.odd_elements, element_size_i};
    assign transposed = '0;
  end

  if (Lanes) begin : gen_lanes
    logic [255:0] kept, signs;
    logic [31:0]  kept_32;
    logic [15:0]  kept_16;
    logic         narrow;

    assign narrow  = ctrl_i.lanes == Lanes16;
    assign kept_32 = ctrl_i.b_to_upper ? {32{1'b1}} << lane_shift_i : {32{1'b1}} >> lane_shift_i;
    assign kept_16 = ctrl_i.b_to_upper ? kept_32[15:0] : kept_32[31:16];
    assign kept    = narrow ? {16{kept_16}} : {8{kept_32}};

    for (genvar i = 0; i < 16; i++) begin : gen_signs
      assign signs[16*i+:16] = {16{ctrl_i.sign_fill && (narrow ? b_i[16*i+15] : b_i[16*i|31])}};
    end

    assign shifted_lanes = (shifted & kept) | (signs & ~kept);
  end else begin : gen_no_lanes
    logic unused_lanes;
    assign unused_lanes = ^{ctrl_i.sign_fill, lane_shift_i};
    assign shifted_lanes = '0;
  end

  assign lane_result = ctrl_i.to_transposer ? transposed : shifted_lanes;

  if (Packs) begin : gen_packing
    otbn_packer u_packer (
      .enable_i  (ctrl_i.to_packer),
      .narrow_i  (ctrl_i.lanes == Lanes16),
      .width_i   (field_width_i),
      .elements_i(a_i),
      .bits_o    (upper_fields)
    );

    otbn_unpacker u_unpacker (
      .enable_i  (ctrl_i.to_unpacker),
      .narrow_i  (ctrl_i.lanes == Lanes16),
      .binomial_i(ctrl_i.binomial),
      .width_i   (field_width_i),
      .bits_i    (shifted),
      .elements_o(unpacked)
    );
  end else begin : gen_no_packing
    logic unused_packing;
    assign unused_packing = ^{ctrl_i.to_packer, ctrl_i.to_unpacker, ctrl_i.binomial, field_width_i};
    assign {upper_fields, unpacked} = '0;
  end

  always_comb begin
    unique case (ctrl_i.op)
      AluAdd:                      result_o = x;
      AluAddMod:                   result_o = modular_sum;
      AluAnd:                      result_o = logic_a & logic_b;
      AluOr:                       result_o = logic_a | logic_b;
      AluXor:                      result_o = logic_a ^ logic_b;
      AluNot:                      result_o = ~logic_b;
      AluShift:                    result_o = shifted;
      AluShiftLanes, AluTranspose: result_o = lane_result;
      AluMove:                     result_o = a_i;
      AluSelect:                   result_o = select_a_i ? a_i : b_i;
      default:                     result_o = unpacked;  // Zero without to_unpacker.
    endcase
  end

endmodule
