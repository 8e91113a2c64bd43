/**
 * What each of ML-KEM's algorithms includes. The build chooses the hash layer and the kernels.
 *
 * A kernel set keeps one working polynomial, in a form of its own, and offers the routines that the
 * algorithms call; tests/kernel_set.py pins down each. Its kernels.inc defines POLY_BYTES,
 * FACTOR_BYTES, the macros that hashes.inc asks for, and this one:
 *
 *   sum_encoded_products index, address
 *       Multiplies the working polynomial by the one encoded at the address. After the last of K
 *       indices, the working polynomial is the sum of those products.
 *
 * A factor is a polynomial of T_q prepared for many products. A plain one starts with the
 * polynomial, for poly_load. A scaled one is made of scaled noise, for inverse_ntt_plus_noise.
 */

.include "sw/otbn/crypto/common/program.inc"
.include "sw/otbn/crypto/common/modes.inc"
.include "hash.inc"
.include "sw/otbn/crypto/mlkem/params.inc"
.include "sw/otbn/crypto/mlkem/hashes.inc"
.include "kernels.inc"
