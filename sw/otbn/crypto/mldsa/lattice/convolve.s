/**
 * Products of the challenge with parts of a key, from their encodings at a2 to a polynomial at a0.
 * NTT(c) is at a1. Each half goes there and back without leaving the registers.
 */

.include "lattice.inc"
.include "transform.inc"

.equ saved_zetas, t2

/* The stream has at most masks to sample meanwhile, and time enough. */
.equ LONG_SLICE, 104

.macro from_pair result, unused
  next_low    \result
  next_high   \unused
  bn.macvq.8S \result, \result, \unused, factor
  bn.subvm.8S \result, addend, \result
.endm

/* With a pair of neighbouring secrets. PRODUCT_BIAS is added to both parts. */
routine multiply_pair, arithmetic
  addi a3, a2, S_BYTES
  constant32 factor, 1 << SECRET_SHIFT
  constant32 addend, ETA + (ETA << SECRET_SHIFT)
  readers_share 19
  reader next_low, a2, S_BITS, 22
  reader next_high, a3, S_BITS, 23
  slices 176, 8, LONG_SLICE
  first_layer from_pair
  load_bias (PRODUCT_BIAS + (PRODUCT_BIAS << SECRET_SHIFT))
  jal x0, convolve

.macro from_t0 result, unused
  next_of_t0  \result
  bn.subvm.8S \result, addend, \result
.endm

routine multiply_t0, arithmetic
  constant32 addend, 1 << (D - 1)
  readers_share 22
  reader next_of_t0, a2, D, 23
  no_slices
  first_layer from_t0
  load_bias 0
  jal x0, convolve

.macro from_t1 result, unused
  next_of_t1 \result
.endm

/* With t1. This product stays in T_q, and starts the sum. a0 is only a place to work in. */
routine multiply_t1, arithmetic
  readers_share 22
  reader next_of_t1, a2, T1_BITS, 23
  slices 338, 12
  first_layer from_t1, swapped=1
  addi next_zetas, next_zetas, HALF_ZETAS_BYTES
  addi a1, a1, HALF_BYTES
  forward_half
  multiply_half
  la   a2, upper_half_of_sum
  store_half 0, a2
  load_half HALF_BYTES, a0
  addi next_zetas, next_zetas, -2 * HALF_ZETAS_BYTES
  addi a1, a1, -POLY_BYTES
  forward_half
  multiply_half
  serve_hashes_and_return

.macro there_and_back
  shared forward_half
  shared multiply_half
  addi saved_zetas, next_zetas, 0
  la   next_zetas, backward_zetas
  shared backward_half
.endm

routine convolve, arithmetic
  slices 560, 0, LONG_SLICE
  there_and_back
  shared next_half
  addi next_zetas, saved_zetas, 0
  there_and_back
  shared last_layer
  ret
