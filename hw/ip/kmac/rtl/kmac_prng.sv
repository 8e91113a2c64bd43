// The masks: Trivium's key stream (De Canniere and Preneel), 800 bits a cycle.
//
// prim_trivium does the same bit by bit, which makes a Verilated OTBN several times slower.
module kmac_prng
  import keccak_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        seed_valid_i,  // Nine words reach every bit of the state.
  input  logic [31:0] seed_i,

  input  logic        advance_i,
  output random_t     random_o
);

  localparam int Strides = 13;  // Of 64 steps each, the most that do not depend on one another.

  // Each shift register has its newest bit on top, so tap k of register a is a[93 - k].
  typedef struct packed {
    logic [92:0]  a;
    logic [83:0]  b;
    logic [110:0] c;
  } trivium_t;

  trivium_t state_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q  <= '{a: '0, b: '0, c: 111'b111};  // Trivium's own start, for a zero key and IV.
      random_o <= '0;
    end else if (advance_i || seed_valid_i) begin
      automatic logic [92:0] a = state_q.a;
      automatic logic [83:0] b = state_q.b;
      automatic logic [110:0] c = state_q.c;
      automatic logic [Strides-1:0][63:0] stream;
      automatic logic [31:0] unused_stream;
      automatic random_t masks;
      automatic trivium_t next;

      if (advance_i) begin
        for (int i = 0; i < Strides; i++) begin
          automatic logic [63:0] from_a = a[93-66+:64] ^ a[93-93+:64];
          automatic logic [63:0] from_b = b[84-69+:64] ^ b[84-84+:64];
          automatic logic [63:0] from_c = c[111-66+:64] ^ c[111-111+:64];
          stream[i] = from_a ^ from_b ^ from_c;
          from_a ^= (a[93-91+:64] & a[93-92+:64]) ^ b[84-78+:64];
          from_b ^= (b[84-82+:64] & b[84-83+:64]) ^ c[111-87+:64];
          from_c ^= (c[111-109+:64] & c[111-110+:64]) ^ a[93-69+:64];
          a = {from_c, a[92:64]};
          b = {from_a, b[83:64]};
          c = {from_b, c[110:64]};
        end
        {unused_stream, masks} = stream;
        random_o <= masks;
      end

      next = '{a: a, b: b, c: c};
      state_q <= seed_valid_i ? {next[31:0] ^ seed_i, next[287:32]} : next;
    end
  end

endmodule
