/**
 * An algorithm is two coroutines: its arithmetic, and the list of its hashes (FIPS 203, section
 * 4.1), in the order in which the one Keccak core takes them. The list yields whenever the core is
 * at work, and the kernels serve it again. No step of this depends on a secret.
 *
 * kernels.inc decides how much the list does by itself, by defining these macros. In the list:
 *
 *   prf, xof       the stream for the next noise, or for the next entry of the matrix
 *   hash_g         (first, second) = G(message || ek_hash), once an input is provided
 *   long_hash      H or J, of a body and a seed that comes before or after it
 *   collect_last   nothing follows
 *
 * In the arithmetic:
 *
 *   provide_input  what the list needs next is ready
 *   end_body       the kernels named _and_hash have been through the body of a long hash
 *
 * If HASHES_RUN_AHEAD, the list itself absorbs and samples, and gets as far ahead as it can.
 * hashes_in_turn.inc is the other way.
 */

/* Serving the list clobbers t0, the flags and w21..w30. */
.equ next_hash_step, s0

.include "sw/otbn/crypto/common/coroutine.inc"

/* These two enclose a list. */
.macro begin_hashes list
  .section .text.\list
  .group hashing
\list:
.endm

.macro end_hashes list
  collect_last
  yield
.Lend_of_\list:
  ret
.endm

/* These two run it, up to its first yield and to its end. */
.macro start_hashes list
  la next_hash_step, \list
  serve_hashes
.endm

.macro finish_hashes list
  .pushgroup hashing
  la t1, .Lend_of_\list
1:
  serve_hashes
  bne next_hash_step, t1, 1b
  .popgroup
.endm

/* result = H(ek). With `in_parts`, each polynomial of ek is an input to wait for. */
.macro hash_h result, in_parts=0
  long_hash \result, SHA3_256, , ek, (K * ENCODED_BYTES), rho, \in_parts
.endm

/* result = J(z || ciphertext) */
.macro hash_j result
  long_hash \result, SHAKE256, seed_z, ciphertext, CIPHERTEXT_BYTES, , 0
.endm
