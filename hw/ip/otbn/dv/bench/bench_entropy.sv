// An entropy network that repeats the same eight words, the lowest first.
module bench_entropy #(
  parameter logic [7:0][31:0] Words = '0
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  edn_pkg::edn_req_t edn_i,
  output edn_pkg::edn_rsp_t edn_o
);

  logic       ack_q, answer;
  logic [2:0] index_q;

  assign answer = edn_i.edn_req && !ack_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      ack_q   <= 1'b0;
      index_q <= '1;
    end else begin
      ack_q   <= answer;
      index_q <= index_q + 3'(answer);
    end
  end

  assign edn_o = '{edn_ack: ack_q, edn_fips: 1'b1, edn_bus: Words[index_q]};

endmodule
