/**
 * Products in T_q: FIPS 203, Algorithms 11 and 12. They end in the working polynomial, paired.
 *
 *   (a0 + a1 X)(b0 + b1 X) = (a0 b0 + a1 b1 gamma) + (a0 b1 + a1 b0) X   mod X^2 - gamma
 *
 * A polynomial b that is used many times is first prepared as a "factor": b itself, and then
 * b1 gamma. The coefficients of a need only be below 2^12.
 */

.include "lattice.inc"

.equ a_0, w16
.equ a_1, w17
.equ term, w18
.equ PAIRS, POLY_WORDS / 2

/* Stores the working polynomial, in paired order, as a factor at a0. */
alias prepare_scaled_factor, prepare_factor
routine prepare_factor, arithmetic
  .for pair, PAIRS
    bn.ld        term, pair * WORD_BYTES(gamma_table)
    bn.mulvq.16H term, term, w[2 * pair + 1]
    bn.sd        w[2 * pair], 2 * pair * WORD_BYTES(a0)
    bn.sd        w[2 * pair + 1], (2 * pair + 1) * WORD_BYTES(a0)
    bn.sd        term, POLY_BYTES + pair * WORD_BYTES(a0)
  .endr
  serve_hashes_and_return

/**
 * Multiplies the polynomial at `source` by the factor at a0. Each load steps its address, so both
 * end at the next operand; the offsets make up for that.
 */
.macro multiply source, in_natural_order, adding
  .for pair, PAIRS
    .equ c_0, w[2 * pair]
    .equ c_1, w[2 * pair + 1]
    bn.ld a_0, 0(\source++)
    bn.ld a_1, 0(\source++)
    .if \in_natural_order
      bn.unzip.16H a_0, a_1
    .endif
    bn.ld term, -pair * WORD_BYTES(a0++)
    .if \adding
      bn.macvq.16H c_0, c_0, term, a_0
      bn.macvq.16H c_1, c_1, term, a_1
    .else
      bn.mulvq.16H c_0, term, a_0
      bn.mulvq.16H c_1, term, a_1
    .endif
    bn.ld        term, -pair * WORD_BYTES(a0++)
    bn.macvq.16H c_1, c_1, term, a_0
    bn.ld        term, POLY_BYTES - (2 * pair + 2) * WORD_BYTES(a0++)
    bn.macvq.16H c_0, c_0, term, a_1
  .endr
.endm

/* The working polynomial becomes the product of K factors at a0 and K paired polynomials at a1. */
routine dot_product, arithmetic
  multiply a1, in_natural_order=0, adding=0
  loopi K - 1
    serve_hashes
    multiply a1, in_natural_order=0, adding=1
  endloop
  serve_hashes_and_return

.macro multiply_entry adding
  .pushgroup hashing
1:
  serve_hashes
  beq next_entry, entries_end, 1b
  .popgroup
  multiply next_entry, in_natural_order=1, adding=\adding
.endm

.macro add_entry_products count
  loopi \count
    multiply_entry adding=1
  endloop
  serve_hashes_and_return
.endm

/* The same with the next K entries of the matrix. */
routine row_product, arithmetic
  multiply_entry adding=0
  add_entry_products K - 1

/* The same, added to the working polynomial. */
routine add_row_product, arithmetic
  add_entry_products K

/* Multiplies the working polynomial, in paired order, by the one that is encoded at a0. */
.macro encoded_product adding, storing, serve_at
  .equ gamma, w19
  la a1, partial_sum
  .for pair, PAIRS
    .equ b_0, w[2 * pair]
    .equ b_1, w[2 * pair + 1]
    serve_hashes_if (pair == \serve_at)
    decode_vector a_0, 2 * pair, 12
    decode_vector a_1, 2 * pair + 1, 12
    bn.unzip.16H a_0, a_1
    bn.ld        gamma, pair * WORD_BYTES(gamma_table)
    bn.mulvq.16H term, b_1, a_1
    first_term   b_1, a_0, (2 * pair + 1), \adding
    bn.macvq.16H b_1, b_1, b_0, a_1
    first_term   b_0, a_0, (2 * pair), \adding
    bn.macvq.16H b_0, b_0, term, gamma
    .if \storing
      bn.sd b_0, 2 * pair * WORD_BYTES(a1)
      bn.sd b_1, (2 * pair + 1) * WORD_BYTES(a1)
    .endif
  .endr
  ret
.endm

.macro first_term b, a, word, adding
  .if \adding
    bn.ld        spare, \word * WORD_BYTES(a1)
    bn.macvq.16H \b, spare, \b, \a
  .else
    bn.mulvq.16H \b, \b, \a
  .endif
.endm

/* The NTT needs the registers between these, so their sum waits in memory until the last. */
routine first_encoded_product, arithmetic
  encoded_product adding=0, storing=1, serve_at=4
routine middle_encoded_product, arithmetic
  encoded_product adding=1, storing=1, serve_at=5
routine last_encoded_product, arithmetic
  encoded_product adding=1, storing=0, serve_at=5

.section .scratchpad.partial_sum
.balign WORD_BYTES
.globl partial_sum
.hidden partial_sum
partial_sum:
  .zero POLY_BYTES
