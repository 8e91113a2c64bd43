/**
 * ML-DSA's kernels for the vector instructions.
 *
 * Coefficients lie in [0, q), in the orders of portable/layout.inc. Every kernel may clobber
 * w0..w30, needs MOD as init_kernels sets it, and takes constant time unless it says otherwise.
 * A kernel that checks a bound returns a0 = 0 if it fails, and only that result becomes public.
 *
 * Products in T_q collect in "the sum", half of which stays in w0..w15 until it is transformed
 * back. Only sample_ntt and multiply_add may run meanwhile.
 *
 * bn.mulvm divides by R = 2^32, which the inverse NTT makes good. A "scaled" polynomial has been
 * multiplied by R / 256 already, which saves it that work.
 */

.include "sw/otbn/crypto/mldsa/portable/layout.inc"
