/**
 * SHA-3 and SHAKE over bytes, for a message whose length is not known at the start.
 *
 * Call sha3_start, sha3_absorb for each piece, sha3_finish, and sha3_squeeze as often as needed.
 * These share the sponge with the macros of hash.inc. They clobber w16..w19 and the flags, and their
 * timing depends only on addresses and lengths.
 */

.include "sw/otbn/crypto/common/program.inc"
.include "hash.inc"

.equ address, a0
.equ remaining, a1
.equ held, a2   /* How many bytes wait at the top of `pending`. */
.equ piece, a3
.equ pending, w16
.equ upper, w17
.equ lower, w18
.equ funnelled, w19

/* funnelled = high above low, shifted down by a register's count of bytes, at most 32. */
.macro funnel high, low, bytes
  .ifnc \high, upper
    bn.mov upper, \high
  .endif
  .ifnc \low, lower
    bn.mov lower, \low
  .endif
  la     t1, funnels
  slli   t0, \bytes, 3
  add    t0, t0, t1
  jalr   x1, t0, 0
.endm

/* result = 32 - bytes */
.macro rest_of_word result, bytes
  li  \result, WORD_BYTES
  sub \result, \result, \bytes
.endm

/* Cuts `piece` down to what remains, and takes it from that. */
.macro take_piece
  sub  t0, remaining, piece
  srai t1, t0, 31
  and  t0, t0, t1
  add  piece, piece, t0
  sub  remaining, remaining, piece
.endm

.macro resume
  load_from pending, sha3_pending
  lw held, WORD_BYTES(t0)
.endm

/* Starts the function in a0, such as SHAKE128. */
routine sha3_start, hashing
  hash_start_described a0
  bn.mov pending, zeros
  li     held, 0
.Lsuspend:
  store_to pending, sha3_pending
  sw held, WORD_BYTES(t0)
  ret

/* Absorbs the a1 bytes at a0. It reads the wide words that hold them, which must be initialised. */
routine sha3_absorb, hashing
  resume
1:
  beq remaining, x0, 2f
  rest_of_word piece, held
  take_piece
  andi t0, address, -WORD_BYTES
  andi t2, address, WORD_BYTES - 1
  load lower, 0(t0)
  add  address, address, piece
  addi t0, address, -1
  andi t0, t0, -WORD_BYTES
  load upper, 0(t0)
  funnel upper, lower, t2
  funnel funnelled, pending, piece
  bn.mov pending, funnelled
  add  held, held, piece
  andi held, held, WORD_BYTES - 1
  bne  held, x0, 1b
  hash_absorb_word pending
  jal  x0, 1b
2:
  jal x0, .Lsuspend

/* Ends the message. */
routine sha3_finish, hashing
  resume
  beq held, x0, 1f
  rest_of_word t2, held
  funnel zeros, pending, t2
  hash_absorb_word funnelled

  /* The sponge learns only now how much of its last word counts. */
  la   t0, sponge_description
  lw   t1, 0(t0)
  slli held, held, LENGTH_SHIFT
  or   t1, t1, held
  sw   t1, 0(t0)
  li   held, 0
1:
  jal x0, .Lsuspend

/* Writes the next a1 bytes of output to the wide words at a0. Zeros fill the last of them. */
routine sha3_squeeze, hashing
  resume
1:
  beq remaining, x0, 3f
  li  piece, WORD_BYTES
  take_piece
  rest_of_word t2, held
  bn.mov lower, pending
  sub  held, held, piece
  srli t0, held, 31
  beq  t0, x0, 2f
  hash_squeeze_word pending
  addi held, held, WORD_BYTES
2:
  funnel pending, lower, t2
  funnel funnelled, zeros, piece
  rest_of_word t2, piece
  funnel zeros, funnelled, t2
  store funnelled, 0(address++)
  jal x0, 1b
3:
  jal x0, .Lsuspend

/* No instruction shifts a wide register by a variable distance. */
.section .text.funnels
.group hashing
funnels:
  .for .Lbytes, WORD_BYTES
    bn.rshi funnelled, upper, lower >> 8 * .Lbytes
    ret
  .endr
  bn.mov funnelled, upper
  ret

.section .scratchpad
buffer sha3_pending, WORD_BYTES + 4  /* Then `held`. */
