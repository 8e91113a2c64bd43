// The application port's way out: offers the output lane by lane, and starts a permutation only
// when the application is waiting for more.
module kmac_app_squeeze
  import kmac_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        enable_i,      // Low between hashes.
  input  function_t   hash_i,

  input  logic        squeezing_i,
  output logic [4:0]  read_index_o,
  input  lane_t [1:0] read_lane_i,
  output logic        run_o,

  output logic        valid_o,
  output lane_t       digest_o,
  input  logic        ready_i,

  output logic        err_o
);

  // A SHA-3 digest is half the capacity. Zeros fill it up to a multiple of four lanes.
  logic [6:0] digest_bytes, offset;
  logic exhausted;
  lane_t keep;
  assign digest_bytes = 7'd100 - {rate_lanes(hash_i.strength), 2'b0};
  assign offset = {read_index_o[3:0], 3'b0};

  always_comb begin
    exhausted = 1'b0;
    keep = '1;
    if (hash_i.mode == ModeSha3) begin
      exhausted = offset >= digest_bytes && read_index_o[1:0] == '0;
      if (offset >= digest_bytes) keep = '0;
      else if (offset + 7'd8 > digest_bytes) keep = low_bytes(4'(digest_bytes - offset));
    end
  end

  logic valid_q, starved_q;
  logic [1:0] lanes_taken_q;
  logic block_spent, load, starved;

  assign block_spent = read_index_o == rate_lanes(hash_i.strength);
  assign load = squeezing_i && !block_spent && !exhausted && (!valid_q || ready_i);
  assign starved = enable_i && block_spent && !valid_q && ready_i;
  // As in the paper's simulator, running dry in the middle of 32 bytes costs a cycle more.
  assign run_o = starved && (lanes_taken_q == '0 || starved_q);

  kmac_counter #(.Width(5)) u_index (
    .clk_i,
    .rst_ni,
    .clear_i(!enable_i || run_o),
    .increment_i(load),
    .count_o(read_index_o),
    .err_o
  );

  // The shares meet only behind this register, out of reach of glitches from the other lanes.
  lane_t [1:0] lane_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {valid_q, starved_q, lanes_taken_q, lane_q} <= '0;
    end else if (!enable_i) begin
      {valid_q, starved_q, lanes_taken_q, lane_q} <= '0;
    end else begin
      starved_q <= starved;
      if (valid_q && ready_i) lanes_taken_q <= lanes_taken_q + 2'd1;
      if (load || ready_i) begin
        valid_q <= load;
        lane_q  <= load ? read_lane_i & {2{keep}} : '0;
      end
    end
  end

  assign valid_o  = enable_i && valid_q;
  assign digest_o = enable_i ? lane_q[0] ^ lane_q[1] : '0;

endmodule
