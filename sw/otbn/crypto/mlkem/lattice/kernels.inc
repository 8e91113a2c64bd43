/**
 * ML-KEM's kernels for the lattice instructions.
 *
 * The working polynomial stays in w0..w15 from kernel to kernel. Every kernel may clobber w16..w25
 * and w30, and needs x16..x30 and MOD as init_kernels and the list of hashes leave them. Unless it
 * says otherwise, it takes constant time, and coefficients are in [0, q).
 *
 * With c7..c0 the bits of a coefficient's index, it lies in one of two orders:
 *
 *   order     word          lane          for
 *   natural   c7 c6 c5 c4   c3 c2 c1 c0   R_q, and the matrix as it is sampled.
 *   paired    c7 c6 c5 c0   c4 c3 c2 c1   T_q otherwise. Two words hold 16 linear polynomials.
 *
 * There is less arithmetic than hashing, so the aim is never to keep Keccak waiting. It needs the
 * list of hashes about every 105 cycles, of which the list takes 10 to 40. So the kernels serve the
 * list about every 80 cycles, counted across the calls in the algorithms' order. Sooner only stalls
 * the arithmetic, and later delays everything; neither changes a result.
 */

.equ POLY_WORDS, 16
.equ POLY_BYTES, POLY_WORDS * WORD_BYTES
.equ FACTOR_BYTES, POLY_BYTES * 3 / 2

.equ USUAL_GROUPS, 21  /* Of sixteen candidates, in the three blocks that an entry usually takes. */

.include "hashes_ahead.inc"

/* Tables, which init_kernels finds. */
.equ forward_table, x16
.equ backward_table, x17
.equ gamma_table, x18

.macro sum_encoded_products index, address
  .if \index == 0
    call first_encoded_product, \address
  .elseif \index < K - 1
    call middle_encoded_product, \address
  .else
    call last_encoded_product, \address
  .endif
.endm
