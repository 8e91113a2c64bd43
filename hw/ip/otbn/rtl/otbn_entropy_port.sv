// Gathers 256 bits from the entropy network, the lowest word first, across its clock boundary.
//
// Unlike prim_edn_req, this keeps no copy of a value that it has handed over, since a program may
// have made a key of it. Only the last word stays, for the repetition check, until forget_i.
module otbn_entropy_port (
  input  logic              clk_i,
  input  logic              rst_ni,

  input  logic              req_i,       // held until ack_o
  output logic              ack_o,
  output logic [255:0]      data_o,
  output logic              fips_o,      // every word had the FIPS mark
  output logic              repeated_o,  // some word equalled the one before it
  input  logic              forget_i,
  output logic              count_err_o,

  input  logic              clk_edn_i,
  input  logic              rst_edn_ni,
  output edn_pkg::edn_req_t edn_o,
  input  edn_pkg::edn_rsp_t edn_i
);

  logic        word_ack, word_fips;
  logic [31:0] word;

  prim_sync_reqack_data #(
    .Width      (33),
    .DataSrc2Dst(1'b0)
  ) u_crossing (
    .clk_src_i (clk_i),
    .rst_src_ni(rst_ni),
    .clk_dst_i (clk_edn_i),
    .rst_dst_ni(rst_edn_ni),
    .req_chk_i (1'b1),
    .src_req_i (req_i && !ack_o),
    .src_ack_o (word_ack),
    .dst_req_o (edn_o.edn_req),
    .dst_ack_i (edn_i.edn_ack),
    .data_i    ({edn_i.edn_fips, edn_i.edn_bus}),
    .data_o    ({word_fips, word})
  );

  logic [3:0]       count_d, count_q;
  logic             count_parity_q;  // A flipped count would hand over too few random words.
  logic [7:0][31:0] words_q;
  logic             has_last_q, fips_q, repeated_q;
  logic             forget;

  assign count_d = ack_o ? '0 : count_q + 4'(word_ack);
  assign forget  = forget_i && !req_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q        <= '0;
      count_parity_q <= 1'b0;
      has_last_q     <= 1'b0;
      fips_q         <= 1'b1;
      repeated_q     <= 1'b0;
    end else begin
      count_q        <= count_d;
      count_parity_q <= ^count_d;
      has_last_q     <= word_ack || (has_last_q && !forget);
      fips_q         <= ack_o || (fips_q && (word_fips || !word_ack));
      repeated_q     <= !ack_o && (repeated_q || (word_ack && has_last_q && word == words_q[7]));
    end
  end

  always_ff @(posedge clk_i) begin
    if (word_ack) words_q <= {word, words_q[7:1]};
    if (ack_o) words_q[6:0] <= '0;
    if (forget) words_q[7] <= '0;
  end

  assign ack_o       = count_q[3];
  assign data_o      = words_q;
  assign fips_o      = fips_q;
  assign repeated_o  = repeated_q;
  assign count_err_o = ^{count_parity_q, count_q};

endmodule
