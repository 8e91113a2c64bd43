// A memory that takes a request in every cycle, and answers in the next. It stores no check bits,
// but refuses a request whose own are bad.
module tlul_ram
  import tlul_pkg::*;
#(
  parameter int Words    = 1024,
  parameter bit Writable = 1'b1
) (
  input  logic    clk_i,
  input  logic    rst_ni,
  input  tl_h2d_t tl_i,
  output tl_d2h_t tl_o
);

  logic        valid_q, read_q, error_q;
  logic [1:0]  size_q;
  logic [7:0]  source_q;
  logic        ready, accept, read, error;
  logic [31:0] word, rdata;

  assign ready  = !valid_q || tl_i.d_ready;
  assign accept = tl_i.a_valid && ready;
  assign read   = tl_i.a_opcode == Get;
  assign error  = !(read || Writable) || tl_i.a_user.data_intg != data_check_bits(tl_i.a_data) ||
                  tl_i.a_user.cmd_intg != cmd_check_bits(tl_i.a_user.instr_type, tl_i.a_address,
                                                         tl_i.a_opcode, tl_i.a_mask);

  prim_ram_1p #(
    .Width          (32),
    .Depth          (Words),
    .DataBitsPerMask(8)
  ) u_array (
    .clk_i,
    .cfg_i  ('0),
    .req_i  (accept && !error),
    .write_i(!read),
    .addr_i (tl_i.a_address[2+:$clog2(Words)]),
    .wdata_i(tl_i.a_data),
    .wmask_i({{8{tl_i.a_mask[3]}}, {8{tl_i.a_mask[2]}}, {8{tl_i.a_mask[1]}}, {8{tl_i.a_mask[0]}}}),
    .rdata_o(word)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {valid_q, read_q, error_q, size_q, source_q} <= '0;
    end else if (ready) begin
      {valid_q, read_q, error_q} <= {tl_i.a_valid, read, error};
      {size_q, source_q}         <= {tl_i.a_size, tl_i.a_source};
    end
  end

  tl_d_op_e d_opcode;

  assign d_opcode = read_q ? AccessAckData : AccessAck;
  assign rdata    = !read_q ? '0 : error_q ? '1 : word;

  assign tl_o = '{
    d_valid:  valid_q,
    d_opcode: d_opcode,
    d_param:  '0,
    d_size:   size_q,
    d_source: source_q,
    d_sink:   '0,
    d_data:   rdata,
    d_user:   '{
      rsp_intg:  rsp_check_bits(d_opcode, size_q, error_q),
      data_intg: data_check_bits(rdata)
    },
    d_error:  error_q,
    a_ready:  ready
  };

  logic unused_fields;
  assign unused_fields = ^{tl_i.a_param, tl_i.a_user.rsvd};

endmodule
