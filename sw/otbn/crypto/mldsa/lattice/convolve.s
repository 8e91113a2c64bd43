/**
 * Products of the challenge with parts of the private key, from their encodings at a2 to a
 * polynomial at a0. NTT(c) is at a1. Each half goes there and back without leaving the registers.
 */

.include "lattice.inc"
.include "transform.inc"

.equ saved_zetas, t2

/* The stream has only one mask to sample meanwhile. */
.equ LONG_SLICE, 130

.macro from_both_secrets result, unused
  next_of_s1  \result
  next_of_s2  \unused
  bn.macvq.8S \result, \result, \unused, factor
  bn.subvm.8S \result, addend, \result
.endm

/* c s1 + 2^SECRET_SHIFT c s2, with s2 at a3. PRODUCT_BIAS is added to both. */
routine multiply_secrets
  constant32 factor, 1 << SECRET_SHIFT
  constant32 addend, ETA + (ETA << SECRET_SHIFT)
  readers_share 19
  reader next_of_s1, a2, S_BITS, 22
  reader next_of_s2, a3, S_BITS, 23
  slices LONG_SLICE
  first_layer from_both_secrets
  load_bias (PRODUCT_BIAS + (PRODUCT_BIAS << SECRET_SHIFT))
  jal x0, convolve

.macro from_t0 result, unused
  next_of_t0  \result
  bn.subvm.8S \result, addend, \result
.endm

routine multiply_t0
  constant32 addend, 1 << (D - 1)
  readers_share 22
  reader next_of_t0, a2, D, 23
  slices UNBROKEN
  first_layer from_t0
  load_bias 0
  jal x0, convolve

.macro there_and_back
  forward_half
  .for .Lword, HALF_WORDS
    bn.ld       zetas, 0(a1++)
    bn.mulvq.8S w[.Lword], w[.Lword], zetas
  .endr
  addi saved_zetas, next_zetas, 0
  la   next_zetas, backward_zetas
  backward_half
.endm

routine convolve
  slices LONG_SLICE
  there_and_back
  store_half 0, a0
  load_half HALF_BYTES, a0
  addi next_zetas, saved_zetas, 0
  there_and_back
  last_layer
  ret
