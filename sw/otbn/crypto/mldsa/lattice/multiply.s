/* Products in T_q: FIPS 204, Algorithms 45 and 48. */

.include "lattice.inc"

.equ entry, w16
.equ other, w20
.equ total, w21
.equ upper_half, t1

.macro product result, accumulate
  bn.ld entry, 0(a1++)
  bn.ld other, 0(a0++)
  .if \accumulate
    bn.macvq.8S \result, \result, other, entry
  .else
    bn.mulvq.8S \result, other, entry
  .endif
.endm

.macro products accumulate, slice
  slices \slice, 20
  la upper_half, upper_half_of_sum
  .for word, HALF_WORDS
    product w[word], \accumulate
    pace
  .endr
  .rept HALF_WORDS
    .if \accumulate
      bn.ld total, 0(upper_half)
    .endif
    product total, \accumulate
    bn.sd   total, 0(upper_half++)
    pace
  .endr
  yield
  ret
.endm

/* Sets the sum to the product of the polynomials at a0 and a1, and steps a0 past its own. */
routine multiply
  products accumulate=0, slice=70

/* Adds that product to the sum. */
routine multiply_add
  products accumulate=1, slice=76

/* The pointers aim at the second polynomial, from where an offset reaches the first and third. */
.macro batch_word accumulate
  bn.ld entry, 0(a1++)
  .irp attempt, 2, 1, 0
    .if \attempt < BATCH
      .set .Loffset, (\attempt - 1) * POLY_BYTES
      .if \attempt
        bn.ld other, .Loffset(a2)
      .else
        bn.ld other, .Loffset(a2++)
      .endif
      .if \accumulate
        bn.ld       total, .Loffset(a0)
        bn.macvq.8S total, total, other, entry
      .else
        bn.mulvq.8S total, other, entry
      .endif
      .if \attempt
        bn.sd total, .Loffset(a0)
      .else
        bn.sd total, .Loffset(a0++)
      .endif
    .endif
  .endr
.endm

.macro batch_products accumulate
  addi a0, a0, POLY_BYTES
  addi a2, a2, POLY_BYTES
  in_slices (BATCH+2), batch_word, \accumulate
  ret
.endm

/* Sets BATCH polynomials at a0 to the products of the one at a1 with those at a2. */
routine multiply_batch
  batch_products 0

/* Adds those products to them. */
routine multiply_add_batch
  batch_products 1

private_buffer upper_half_of_sum, HALF_BYTES
