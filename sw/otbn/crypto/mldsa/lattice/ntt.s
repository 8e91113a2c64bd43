/* Transforms from a polynomial or its encoding at a1 to a polynomial at a0, and back. */

.include "lattice.inc"
.include "high_bits.inc"
.include "transform.inc"

.equ CALL, 10  /* About what it takes to get from one kernel into the next. */

.macro forward source
  first_layer \source
  shared forward_half
  shared next_half
  shared forward_half
  shared store_upper_half
  serve_hashes_and_return
.endm

.macro from_polynomial result, unused
  bn.ld \result, 0(a1++)
.endm

/* The polynomials may be the same. */
routine ntt, arithmetic
  slices 270, CALL
  forward from_polynomial

/* BitPack stores how far a coefficient lies below its upper bound. */
.macro from_bit_pack result, unused
  .pushgroup packing
  next_fields \result
  bn.macvq.8S \result, addend, \result, factor
  .popgroup
.endm

.macro start_bit_unpack width, bound, scale
  constant32 factor, (Q - (\scale)) % Q
  constant32 addend, (\bound) * (\scale) % Q
  readers_share 22
  reader next_fields, a1, \width, 23
.endm

routine ntt_of_secret, arithmetic
  start_bit_unpack S_BITS, ETA, 1
  slices 312, CALL+4, longest=80
  forward from_bit_pack

/* Of y or z, times -M for the split form. */
routine ntt_of_mask, arithmetic
  start_bit_unpack Z_BITS, GAMMA1, (Q-M)
  slices 328, CALL+4
  forward from_bit_pack

/* Takes the lower half from w0..w15, and the upper from a1. */
.macro backward_halves upper_offset
  la next_zetas, backward_zetas
  shared backward_half
  store_half 0, a0
  load_half \upper_offset, a1
  la next_zetas, backward_zetas
  shared backward_half
.endm

/* Of the sum, plus eta: that leaves only the fields of s2 to subtract. */
routine inverse_ntt_for_t, arithmetic
  load_bias ETA
  jal x0, inverse_ntt_of_sum

/* Of the sum, plus the constant of the split form. */
routine inverse_ntt_for_w, arithmetic
  load_bias (Q - 1) / 2
  jal x0, inverse_ntt_of_sum

routine inverse_ntt_of_sum, arithmetic
  slices 340, CALL+7
  la a1, upper_half_of_sum
  backward_halves 0
  shared last_layer
  serve_hashes_and_return

/* The next kernel runs while the stream is idle, and borrows its registers. */
.equ UPPER_W1, 24
.equ lower_pending, w27
.equ upper_pending, w28
.equ temporary, w29

.macro encode_both number
  high_bits  partner, temporary
  put_fields partner, W1_BITS, \number, lower_pending, temporary, to_hash
  high_bits  w[\number], temporary
  put_fields w[\number], W1_BITS, \number, upper_pending, w[UPPER_W1+\number*W1_BITS/32]
.endm

/**
 * As inverse_ntt_for_w, of the polynomial at a1, which may be that at a0. The running hash absorbs
 * w1Encode(HighBits) of the result.
 */
routine inverse_ntt_and_hash, arithmetic
  load_bias (Q - 1) / 2
  load_high_bits_constants
  no_slices
  load_half 0, a1
  backward_halves HALF_BYTES
  last_layer encode_both
  .for word, W1_BITS / 2
    hash_absorb_word w[UPPER_W1+word]
  .endr
  ret
