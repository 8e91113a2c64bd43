// The blocks that SP 800-185 puts before the message: cSHAKE's prefix, then KMAC's key.
module kmac_preamble
  import kmac_pkg::*;
  import kmac_reg_pkg::*;
(
  input  logic                         clk_i,
  input  logic                         rst_ni,
  input  logic                         clear_i,
  input  logic                         start_i,      // With clear_i.

  input  function_t                    hash_i,
  input  logic [PrefixWords-1:0][31:0] prefix_i,
  input  logic                         keyed_i,
  input  logic                         sideload_i,
  input  logic [1:0][511:0]            key_i,
  input  logic [2:0]                   key_len_i,
  input  keymgr_pkg::hw_key_req_t      keymgr_key_i,

  input  logic                         absorbing_i,
  input  logic [4:0]                   position_i,
  output logic                         valid_o,
  output lane_t [1:0]                  lane_o,       // Two shares; zero unless valid.

  output logic                         key_lost_o,   // The sideloaded key is needed, but invalid.
  output logic                         err_o
);

  localparam int MaxLanes = 9;  // Either block is zero from here on.

  // Any two differ in three bits or more.
  typedef enum logic [4:0] {
    Idle   = 5'b00111,
    Prefix = 5'b11001,
    Key    = 5'b11110
  } state_e;

  state_e state_d, state_q, after_prefix;
  logic [4:0] rate;
  logic block_done;

  assign rate = rate_lanes(hash_i.strength);
  assign block_done = absorbing_i && position_i == rate - 5'd1;
  assign after_prefix = keyed_i ? Key : Idle;

  always_comb begin
    state_d = state_q;
    err_o = 1'b0;
    unique case (state_q)
      Idle: ;
      Prefix: if (block_done) state_d = after_prefix;
      Key: if (block_done) state_d = Idle;
      default: err_o = 1'b1;
    endcase
    if (start_i) state_d = hash_i.mode == ModeCshake ? Prefix : after_prefix;
    else if (clear_i) state_d = Idle;
  end

  prim_sparse_fsm_flop #(
    .StateEnumT(state_e),
    .Width($bits(state_e)),
    .ResetValue(Idle),
    .EnableAlertTriggerSVA(1'b0)
  ) u_state (
    .clk_i,
    .rst_ni,
    .state_i(state_d),
    .state_o(state_q)
  );

  // A share of encode_string(key): left_encode of its length in bits, then the key.
  function automatic logic [535:0] encode_key(logic [511:0] key, logic [2:0] len, bit with_length);
    unique case (len)
      KeyLenKey128: return 536'({key[127:0], with_length ? 16'h80_01 : 16'h0});
      KeyLenKey192: return 536'({key[191:0], with_length ? 16'hc0_01 : 16'h0});
      KeyLenKey256: return 536'({key[255:0], with_length ? 24'h00_01_02 : 24'h0});
      KeyLenKey384: return 536'({key[383:0], with_length ? 24'h80_01_02 : 24'h0});
      default:      return {key, with_length ? 24'h00_02_02 : 24'h0};
    endcase
  endfunction

  for (genvar share = 0; share < 2; share++) begin : gen_share
    logic [15:0] encoded_rate;  // With which bytepad begins.
    assign encoded_rate = share == 0 ? {rate, 3'b0, 8'h01} : '0;

    always_comb begin
      lane_o[share] = '0;
      if (valid_o && position_i < 5'(MaxLanes)) begin
        automatic logic [535:0] body = '0;
        if (state_q == Key) begin
          body = encode_key(sideload_i ? 512'(keymgr_key_i.key[share]) : key_i[share],
                            sideload_i ? KeyLenKey256 : key_len_i, share == 0);
        end else if (share == 0) begin
          body = 536'(prefix_i);
        end
        lane_o[share] = 64'({body, encoded_rate} >> {position_i[3:0], 6'b0});
      end
    end
  end

  assign valid_o = state_q != Idle;
  assign key_lost_o = state_q == Key && sideload_i && !keymgr_key_i.valid;

endmodule
