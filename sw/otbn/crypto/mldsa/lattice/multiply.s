/* Products in T_q: FIPS 204, Algorithms 45 and 48. */

.include "lattice.inc"

.equ entry, w16
.equ other, w22
.equ total, w23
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

.macro upper_product accumulate
  .if \accumulate
    bn.ld total, 0(upper_half)
  .endif
  product total, \accumulate
  bn.sd   total, 0(upper_half++)
.endm

.macro products accumulate
  slices (122+24*\accumulate), 16
  la upper_half, upper_half_of_sum
  .for word, HALF_WORDS
    product w[word], \accumulate
    pace
  .endr
  .if COMPACT
    loopi HALF_WORDS
      upper_product \accumulate
    endloop
  .else
    .rept HALF_WORDS
      upper_product \accumulate
      pace
    .endr
  .endif
  serve_hashes_and_return
.endm

/* Sets the sum to the product of the polynomials at a0 and a1, and steps a0 past its own. */
routine multiply, arithmetic
  products accumulate=0

/* Adds that product to the sum. */
routine multiply_add, arithmetic
  products accumulate=1

/* The first words of each of the BATCH factors stay in registers for a whole column. */
.equ HELD_WORDS, 7

.macro name_held word, attempt
  .set .Lnumber, BATCH * \word + \attempt
  .equ held, w[.Lnumber + .Lnumber / 16]
.endm

/* Takes the factors at a2. Only next_item and the next two kernels keep them. */
routine hold_factors, arithmetic
  addi a2, a2, POLY_BYTES
  .for word, HELD_WORDS
    .for attempt, BATCH
      name_held word, attempt
      bn.ld held, (attempt - 1) * POLY_BYTES + word * WORD_BYTES(a2)
    .endr
  .endr
  ret

/* The pointers aim at the second polynomial, from where an offset reaches the first and third. */
.macro batch_word accumulate, word=HELD_WORDS
  bn.ld entry, 0(a1++)
  .for .Lleft, BATCH
    .set .Lattempt, BATCH - 1 - .Lleft
    .set .Loffset, (.Lattempt - 1) * POLY_BYTES
    .equ held, other
    .if \word < HELD_WORDS
      name_held \word, .Lattempt
    .elseif .Lattempt
      bn.ld held, .Loffset(a2)
    .else
      bn.ld held, .Loffset(a2++)
    .endif
    .if \accumulate
      bn.ld       total, .Loffset(a0)
      bn.macvq.8S total, total, held, entry
    .else
      bn.mulvq.8S total, held, entry
    .endif
    .if .Lattempt
      bn.sd total, .Loffset(a0)
    .else
      bn.sd total, .Loffset(a0++)
    .endif
  .endr
.endm

.macro batch_products accumulate
  addi a0, a0, POLY_BYTES
  addi a2, a2, POLY_BYTES + HELD_WORDS * WORD_BYTES
  .for word, HELD_WORDS
    batch_word \accumulate, word
  .endr
  .for slice, 4  /* With that, as many as an entry has blocks. */
    serve_hashes
    loopi (POLY_WORDS - HELD_WORDS + slice) / 4
      batch_word \accumulate
    endloop
  .endr
  serve_hashes_and_return
.endm

/* Sets BATCH polynomials at a0 to the products of the one at a1 with the factors at a2. */
routine multiply_batch, arithmetic
  batch_products accumulate=0

/* Adds those products to them. */
routine multiply_add_batch, arithmetic
  batch_products accumulate=1

.if KEEPS_MATRIX
  /**
   * Replaces the L polynomials at a0 by their product with the matrix at a1. It goes word by word,
   * so that each word is loaded once. A pointer into the middle of a row reaches all its entries.
   */
  routine multiply_by_matrix, arithmetic
    .equ ROWS, 11
    .equ MIDDLE, 2 * POLY_BYTES
    li  t1, MIDDLE
    add a0, a0, t1
    add x[ROWS], a1, t1
    li  t1, L * POLY_BYTES
    .for i, K - 1
      add x[ROWS + i + 1], x[ROWS + i], t1
    .endr
    loopi POLY_WORDS
      .for j, L
        bn.ld w[16 + j], j * POLY_BYTES - MIDDLE(a0)
      .endr
      .for i, K
        bn.ld       total, -MIDDLE(x[ROWS + i])
        bn.mulvq.8S total, total, w16
        .for j, L - 2
          bn.ld       other, (j + 1) * POLY_BYTES - MIDDLE(x[ROWS + i])
          bn.macvq.8S total, total, other, w[17 + j]
        .endr
        bn.ld       other, (L - 1) * POLY_BYTES - MIDDLE(x[ROWS + i]++)
        bn.macvq.8S total, total, other, w[16 + L - 1]
        .if i < K - 1
          bn.sd total, i * POLY_BYTES - MIDDLE(a0)
        .else
          bn.sd total, i * POLY_BYTES - MIDDLE(a0++)
        .endif
      .endr
    endloop
    ret
.endif
