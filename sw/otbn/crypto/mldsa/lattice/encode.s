/* Power2Round and HighBits, straight into their encodings: FIPS 204, Algorithms 35, 37 and 16. */

.include "lattice.inc"
.include "high_bits.inc"

.equ value, w0
.equ term, w1
.equ pending, w2
.equ also_pending, w3
.equ word, w4
.equ offset, w5

/* 2^12 - t is the complement of t + 2^12 - 1, modulo 2^13. */
.macro complement_to_memory word, pointer
  bn.not \word, \word
  to_memory \word, \pointer
.endm

/**
 * Encodes t1 at the end of the stream's queue and t0 at a1. t is the polynomial at a0, less the
 * fields of s2 at a2.
 */
routine encode_t, rounding
  constant32 offset, (1 << (D - 1)) - 1
  slices 296, 14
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
  serve_hashes_and_return

/* Puts w1Encode(HighBits(w)) at the end of the stream's queue, for w at a0 in split form. */
routine queue_high_bits, rounding
  load_high_bits_constants
  slices (74+106*(M/44)), 6, longest=90
  .for index, POLY_WORDS
    bn.ld      value, 0(a0++)
    high_bits  value, term
    put_fields value, W1_BITS, index, pending, word, to_memory, queue_end
    pace
  .endr
  serve_hashes_and_return
