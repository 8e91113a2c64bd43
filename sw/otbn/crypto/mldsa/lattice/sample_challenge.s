/**
 * SampleInBall: FIPS 204, Algorithm 29, from the running hash to a0.
 * It works in the polynomial at a1.
 *
 * Step i is the first to touch c[i]. So the signs start out in the last tau coefficients, and each
 * step swaps c[i] and c[j]. Not constant time: the challenge is public.
 */

.include "lattice.inc"

.equ bytes, w4
.equ byte_mask, w5
.equ base, w6
.equ signs, w7
.equ plus_one, w8
.equ four, w16
.equ minus_two, w17

.equ list, a1
.equ at_j, a2
.equ at_i, a3
.equ next, a4
.equ none, a5  /* Ends the list: an address above every c[i]. */

.equ FIRST, 256 - TAU

.macro challenge_times factor
  constant32 plus_one, (\factor)
  constant32 minus_two, 2 * (Q - (\factor)) % Q
  jal x0, sample_in_ball
.endm

routine sample_scaled_challenge, sampling
  challenge_times 1

/* Times -2^d, and times -M for the split form. */
routine sample_challenge_for_t1, sampling
  challenge_times M << D

routine sample_in_ball, sampling
  bn.not    byte_mask, zeros
  bn.shv.8S byte_mask, byte_mask >> 24
  bn.shv.8S four, byte_mask >> 7
  bn.shv.8S four, four << 2
  .for lane, 8
    sw a0, 4 * lane(list)
  .endr
  bn.ld base, 0(list)
  addi  none, a0, POLY_BYTES
  sw    none, 4 * WORD_BYTES(list)
  addi  at_i, a0, 4 * FIRST
  loopi FIRST / 8
    bn.sd zeros, 0(a0++)
  endloop

  hash_squeeze_word bytes
  bn.rshi signs, bytes, zeros >> 256 - FIRST % 8
  .for word, POLY_WORDS - FIRST / 8
    bn.unpackv.8S w0, signs, signs >> 8 * word, 1
    bn.macvq.8S   w0, plus_one, w0, minus_two
    .if word == 0
      bn.rshi w0, zeros, w0 >> 32 * (FIRST % 8)
      bn.rshi w0, w0, zeros >> 256 - 32 * (FIRST % 8)
    .endif
    bn.sd w0, 0(a0++)
  .endr
  jal  x1, .Llist_addresses
  addi next, list, 4 * 8

  loopi TAU
.Lnext_candidate:
    lw   at_j, 0(next)
    addi next, next, 4
    sub  t0, at_i, at_j
    srli t0, t0, 31
    bne  t0, x0, .Lreject
    lw   t0, 0(at_i)
    lw   t1, 0(at_j)
    sw   t1, 0(at_i)
    sw   t0, 0(at_j)
    addi at_i, at_i, 4
  endloop
  ret

.Lreject:
  bne  at_j, none, .Lnext_candidate
  hash_squeeze_word bytes
  jal  x1, .Llist_addresses
  addi next, list, 0
  jal  x0, .Lnext_candidate

/* Turns each byte j into the address of c[j]. */
.Llist_addresses:
  spread_bytes bytes, byte_mask
  .set .Loffset, 0
  .irp vector, w0, w2, w1, w3
    bn.macvq.8S \vector, base, \vector, four
    bn.sd       \vector, .Loffset(list)
    .set .Loffset, .Loffset + WORD_BYTES
  .endr
  ret
