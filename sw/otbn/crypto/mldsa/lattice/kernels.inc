/**
 * ML-DSA's kernels for the lattice instructions.
 *
 * A polynomial is 32 words of eight 32-bit coefficients in [0, q), in their natural order. Every
 * kernel may clobber w0..w23 and x16; stream.inc says who owns the registers above. It needs MOD as
 * init_kernels sets it, and takes constant time unless it says otherwise. A kernel that checks a
 * bound returns a0 = 0 if it fails, and only that result becomes public.
 *
 * Products in T_q collect in "the sum", half of which stays in w0..w15 until it is transformed
 * back. Only next_item and multiply_add may run meanwhile. The app declares upper_half_of_sum.
 *
 * A coefficient r that is to be rounded is kept in "split form": x = (q - 1) / 2 - M r mod q. Then
 * x = M (gamma2 - LowBits(r)) + HighBits(r), also in the case that Decompose treats apart. The form
 * costs nothing: y, z and c bring the factor into a product, and the inverse NTT adds the constant.
 */

.equ POLY_WORDS, 32
.equ POLY_BYTES, POLY_WORDS * WORD_BYTES

/* The hints of a polynomial, from make_hints: a bit for each index. */
.equ HINT_MAP_BYTES, WORD_BYTES

/* Signing keeps the matrix if that fits. If not, each pass over it serves a batch of attempts. */
.equ KEEPS_MATRIX, K == 4
.if K == 8
  .equ BATCH, 2
.else
  .equ BATCH, 3
.endif

.include "stream.inc"
