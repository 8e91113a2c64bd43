// A stack. A push and a pop together replace the top. The user guards against both ends.

module otbn_stack #(
  parameter int Width = 1,
  parameter int Depth = 8
) (
  input  logic             clk_i,
  input  logic             rst_ni,

  input  logic             wipe_i,  // Empties it, and fills every entry with data_i.
  input  logic             push_i,
  input  logic             pop_i,
  input  logic [Width-1:0] data_i,

  output logic [Width-1:0] top_o,
  output logic             empty_o,
  output logic             full_o,
  output logic             state_err_o
);

  localparam int CountWidth = $clog2(Depth + 1);

  logic [Width-1:0]      entries_q[Depth];
  logic [CountWidth-1:0] count_q, kept;

  assign kept = count_q - CountWidth'(pop_i);

  checked_flop #(.Width(CountWidth)) u_count (
    .clk_i,
    .rst_ni,
    .d_i  (wipe_i ? '0 : kept + CountWidth'(push_i)),
    .q_o  (count_q),
    .err_o(state_err_o)
  );

  for (genvar i = 0; i < Depth; i++) begin : gen_entries
    always_ff @(posedge clk_i) begin
      if (wipe_i || (push_i && kept == CountWidth'(i))) entries_q[i] <= data_i;
    end
  end

  always_comb begin
    top_o = '0;
    for (int i = 0; i < Depth; i++) begin
      if (count_q == CountWidth'(i + 1)) top_o |= entries_q[i];
    end
  end

  assign empty_o = count_q == '0;
  assign full_o  = count_q == CountWidth'(Depth);

endmodule
