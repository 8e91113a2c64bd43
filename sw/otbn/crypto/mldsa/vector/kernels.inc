/**
 * ML-DSA's kernels for the vector instructions.
 *
 * A polynomial is 32 words of eight 32-bit coefficients in [0, q). Every kernel may clobber
 * w0..w30, needs MOD as init_kernels sets it, and takes constant time unless it says otherwise.
 * A kernel that checks a bound returns a0 = 0 if it fails, and only that result becomes public.
 *
 * With c7..c0 the bits of a coefficient's index, it lies in one of two orders:
 *
 *   order     word             lane       for
 *   time      c2 c1 c0 c7 c6   c5 c4 c3   R_q. The eight nibbles of a lane become eight words.
 *   natural   c7 c6 c5 c4 c3   c2 c1 c0   T_q, as the matrix is sampled.
 *
 * Products in T_q collect in "the sum", half of which stays in w0..w15 until it is transformed
 * back. Only sample_ntt and multiply_add may run meanwhile.
 *
 * bn.mulvm divides by R = 2^32, which the inverse NTT makes good. A "scaled" polynomial has been
 * multiplied by R / 256 already, which saves it that work.
 */

.equ POLY_WORDS, 32
.equ POLY_BYTES, POLY_WORDS * WORD_BYTES

/* The hints of a polynomial, from make_hints: 32 words of 32 bits, each with those of 8 indices. */
.equ HINT_MAP_BYTES, 32 * 4
