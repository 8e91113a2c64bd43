// Turns one of Ibex's ports into TL-UL, with no delay. A response with bad check bits is an error.
module tlul_host
  import tlul_pkg::*;
  import prim_mubi_pkg::*;
#(
  parameter bit Fetches = 1'b0
) (
  input  logic        req_i,
  output logic        gnt_o,
  input  logic        we_i,
  input  logic [31:2] addr_i,
  input  logic [3:0]  be_i,
  input  logic [31:0] wdata_i,
  output logic        rvalid_o,
  output logic [31:0] rdata_o,
  output logic        err_o,

  output tl_h2d_t     tl_o,
  input  tl_d2h_t     tl_i
);

  localparam mubi4_t InstrType = Fetches ? MuBi4True : MuBi4False;

  tl_a_op_e    opcode;
  logic [31:0] address, data;
  logic [3:0]  mask;

  assign opcode  = !we_i ? Get : be_i == '1 ? PutFullData : PutPartialData;
  assign address = {addr_i, 2'b00};
  assign mask    = we_i ? be_i : '1;
  assign data    = we_i ? wdata_i : '0;  // During a load, Ibex shows some register there.

  assign tl_o = '{
    a_valid:   req_i,
    a_opcode:  opcode,
    a_param:   '0,
    a_size:    2'd2,
    a_source:  '0,
    a_address: address,
    a_mask:    mask,
    a_data:    data,
    a_user:    '{
      rsvd:       '0,
      instr_type: InstrType,
      cmd_intg:   cmd_check_bits(InstrType, address, opcode, mask),
      data_intg:  data_check_bits(data)
    },
    d_ready:   1'b1
  };

  logic intact;

  assign intact = tl_i.d_user.data_intg == data_check_bits(tl_i.d_data) &&
                  tl_i.d_user.rsp_intg == rsp_check_bits(tl_i.d_opcode, tl_i.d_size, tl_i.d_error);

  assign gnt_o    = tl_i.a_ready;
  assign rvalid_o = tl_i.d_valid;
  assign rdata_o  = tl_i.d_data;
  assign err_o    = tl_i.d_error || !intact;

  logic unused_fields;
  assign unused_fields = ^{tl_i.d_param, tl_i.d_source, tl_i.d_sink};

endmodule
