// Adds numbers modulo 2^Width without passing a carry along, which leaves two numbers.

module otbn_carry_save #(
  parameter int Terms = 3,
  parameter int Width = 1
) (
  input  logic [Width-1:0] terms_i[Terms],  // Those that arrive late should come last.
  output logic [Width-1:0] sum_o,
  output logic [Width-1:0] carry_o
);

  // A row of full adders takes three numbers from the front of a queue, and appends two. Its
  // exclusive ors are spelt out so that they share gates with its carries.
  always_comb begin
    logic [Width-1:0] queue[3*Terms-4];
    logic [Width-1:0] a, b, c, differ;

    for (int i = 0; i < Terms; i++) queue[i] = terms_i[i];
    for (int i = 0; i < Terms - 2; i++) begin
      {a, b, c} = {queue[3*i], queue[3*i+1], queue[3*i+2]};
      differ = (a | b) & ~(a & b);
      carry_o = (a & b | differ & c) << 1;
      sum_o = (differ | c) & ~(differ & c);
      {queue[Terms+2*i], queue[Terms+2*i+1]} = {carry_o, sum_o};
    end
  end

endmodule
