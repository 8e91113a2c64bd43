/* Power2Round and HighBits, straight into their encodings: FIPS 204, Algorithms 35, 37 and 16. */

.include "lattice.inc"

.equ value, w0
.equ term, w1
.equ pending, w2
.equ also_pending, w3
.equ word, w4
.equ offset, w5
.equ two_gamma2, w16
.equ steps, w17

/* 2^12 - t is the complement of t + 2^12 - 1, modulo 2^13. */
.macro complement_to_memory word, pointer
  bn.not \word, \word
  to_memory \word, \pointer
.endm

/**
 * Encodes t1 at the end of the stream's queue and t0 at a1. t is the polynomial at a0, less the
 * fields of s2 at a2.
 */
routine encode_t
  constant32 offset, (1 << (D - 1)) - 1
  slices SLICE, 14
  readers_share 22
  reader next_of_s2, a2, S_BITS, 23
  .for index, POLY_WORDS
    bn.ld       value, 0(a0++)
    next_of_s2  term
    bn.subvm.8S value, value, term
    bn.addv.8S  value, value, offset
    pace
    put_fields  value, D, index, pending, word, complement_to_memory, a1
    bn.shv.8S   value, value >> D
    put_fields  value, T1_BITS, index, also_pending, word, to_memory, queue_end
    pace
  .endr
  yield
  ret

/**
 * HighBits is the split form x modulo M. If that is no power of 2, let s = -(x + 1) / M mod q. Then
 * M s + x = q HighBits + q - 1, and q is 1 modulo 2^13.
 */
.macro encode_w1 slice, sink, pointer
  .if M != 16
    constant32 two_gamma2, 2 * GAMMA2
    constant32 steps, M
  .endif
  slices \slice, 6
  .for index, POLY_WORDS
    bn.ld value, 0(a0++)
    .if M != 16
      bn.macvq.8S    term, two_gamma2, value, two_gamma2
      bn.mulvq.lo.8S term, term, steps
      bn.addv.8S     value, value, term
    .endif
    put_fields value, W1_BITS, index, pending, word, \sink, \pointer
    pace
  .endr
.endm

/* The running hash absorbs w1Encode(HighBits(w)), for w at a0 in split form. It does not yield. */
routine hash_high_bits
  encode_w1 UNBROKEN, to_hash
  ret

/* The same goes to the end of the stream's queue. */
routine queue_high_bits
  encode_w1 SLICE+12, to_memory, queue_end
  yield
  ret
