// The 32-bit ALU. Its adder also forms addresses, branch targets and loop counts.

module otbn_alu_base
  import otbn_pkg::*;
(
  input  base_op_e    op_i,
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  output logic [31:0] sum_o,
  output logic [31:0] result_o
);

  logic subtract;
  assign subtract = op_i == BaseSub;
  assign sum_o = a_i + (b_i ^ {32{subtract}}) + 32'(subtract);

  // One funnel serves all three shifts: a left shift by s is a right shift by 31 - s.
  logic [62:0] funnel;
  logic [4:0]  amount;
  assign funnel = op_i == BaseSll ? {a_i, 31'b0} : {{31{op_i == BaseSra && a_i[31]}}, a_i};
  assign amount = op_i == BaseSll ? ~b_i[4:0] : b_i[4:0];

  always_comb begin
    unique case (op_i)
      BaseAdd, BaseSub: result_o = sum_o;
      BaseAnd:          result_o = a_i & b_i;
      BaseOr:           result_o = a_i | b_i;
      BaseXor:          result_o = a_i ^ b_i;
      default:          result_o = 32'(funnel >> amount);
    endcase
  end

endmodule
