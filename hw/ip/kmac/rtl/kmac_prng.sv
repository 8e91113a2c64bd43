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

  typedef struct packed {
    trivium_t state;
    random_t  masks;
  } generator_t;

  function automatic generator_t advance(trivium_t state);
    logic [92:0] a = state.a;
    logic [83:0] b = state.b;
    logic [110:0] c = state.c;
    logic [63:0] from_a, from_b, from_c;
    logic [Strides-1:0][63:0] stream;
    logic [31:0] unused_stream;
    random_t masks;
    for (int i = 0; i < Strides; i++) begin
      from_a = a[93-66+:64] ^ a[93-93+:64];
      from_b = b[84-69+:64] ^ b[84-84+:64];
      from_c = c[111-66+:64] ^ c[111-111+:64];
      stream[i] = from_a ^ from_b ^ from_c;
      from_a ^= (a[93-91+:64] & a[93-92+:64]) ^ b[84-78+:64];
      from_b ^= (b[84-82+:64] & b[84-83+:64]) ^ c[111-87+:64];
      from_c ^= (c[111-109+:64] & c[111-110+:64]) ^ a[93-69+:64];
      a = {from_c, a[92:64]};
      b = {from_a, b[83:64]};
      c = {from_b, c[110:64]};
    end
    {unused_stream, masks} = stream;
    return '{state: {a, b, c}, masks: masks};
  endfunction

  trivium_t state_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q  <= '{a: '0, b: '0, c: 111'h7};  // Trivium's own start, for a zero key and IV.
      random_o <= '0;
    end else if (advance_i || seed_valid_i) begin
      automatic generator_t next = advance(state_q);
      automatic trivium_t state = advance_i ? next.state : state_q;
      state_q <= seed_valid_i ? {state[31:0] ^ seed_i, state[287:32]} : state;
      if (advance_i) random_o <= next.masks;
    end
  end

endmodule
