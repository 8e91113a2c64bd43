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
  output logic              state_err_o,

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

  typedef struct packed {
    logic       has_last, not_fips, repeated;
    logic [3:0] count;
  } state_t;

  state_t           state_d, state_q;
  logic             parity_q;  // A flip would hand over too few words, or hide a failed check.
  logic [7:0][31:0] words_q;
  logic             forget;

  assign forget = forget_i && !req_i;

  always_comb begin
    state_d = state_q;
    if (word_ack) begin
      state_d.count += 4'd1;
      state_d.not_fips |= !word_fips;
      state_d.repeated |= state_q.has_last && word == words_q[7];
    end
    if (ack_o) state_d = '0;
    state_d.has_last = word_ack || (state_q.has_last && !forget);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {parity_q, state_q} <= '0;
    else {parity_q, state_q} <= {^state_d, state_d};
  end

  always_ff @(posedge clk_i) begin
    if (word_ack) words_q <= {word, words_q[7:1]};
    if (ack_o) words_q[6:0] <= '0;
    if (forget) words_q[7] <= '0;
  end

  assign ack_o       = state_q.count[3];
  assign data_o      = words_q;
  assign fips_o      = !state_q.not_fips;
  assign repeated_o  = state_q.repeated;
  assign state_err_o = ^{parity_q, state_q};

endmodule
