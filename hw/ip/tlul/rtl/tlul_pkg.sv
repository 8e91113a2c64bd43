// TileLink Uncached Lightweight, with OpenTitan's layout and integrity bits.
package tlul_pkg;

  typedef enum logic [2:0] {
    PutFullData    = 3'd0,
    PutPartialData = 3'd1,
    Get            = 3'd4
  } tl_a_op_e;

  typedef enum logic [2:0] {
    AccessAck     = 3'd0,
    AccessAckData = 3'd1
  } tl_d_op_e;

  typedef struct packed {
    logic [4:0]            rsvd;
    prim_mubi_pkg::mubi4_t instr_type;  // true for an instruction fetch
    logic [6:0]            cmd_intg;
    logic [6:0]            data_intg;
  } tl_a_user_t;

  typedef struct packed {
    logic        a_valid;
    tl_a_op_e    a_opcode;
    logic [2:0]  a_param;
    logic [1:0]  a_size;
    logic [7:0]  a_source;
    logic [31:0] a_address;
    logic [3:0]  a_mask;
    logic [31:0] a_data;
    tl_a_user_t  a_user;
    logic        d_ready;
  } tl_h2d_t;

  typedef struct packed {
    logic [6:0] rsp_intg;
    logic [6:0] data_intg;
  } tl_d_user_t;

  typedef struct packed {
    logic        d_valid;
    tl_d_op_e    d_opcode;
    logic [2:0]  d_param;
    logic [1:0]  d_size;
    logic [7:0]  d_source;
    logic        d_sink;
    logic [31:0] d_data;
    tl_d_user_t  d_user;
    logic        d_error;
    logic        a_ready;
  } tl_d2h_t;

  function automatic logic [6:0] data_check_bits(logic [31:0] data);
    return 7'(prim_secded_pkg::prim_secded_inv_39_32_enc(data) >> 32);
  endfunction

  function automatic logic [6:0] cmd_check_bits(
      prim_mubi_pkg::mubi4_t instr_type, logic [31:0] address, tl_a_op_e opcode, logic [3:0] mask);
    logic [56:0] covered = 57'({instr_type, address, opcode, mask});
    return 7'(prim_secded_pkg::prim_secded_inv_64_57_enc(covered) >> 57);
  endfunction

  function automatic logic [6:0] rsp_check_bits(tl_d_op_e opcode, logic [1:0] size, logic error);
    return 7'(prim_secded_pkg::prim_secded_inv_64_57_enc(57'({opcode, size, error})) >> 57);
  endfunction

endpackage
