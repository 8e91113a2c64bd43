/**
 * Signs with the sideloaded key pair.
 *
 * @param[in]  rnd, and the message as message.s describes it
 * @param[out] signature, tr
 *
 * It keeps rnd and mu too, so that the host can have the signature made once more.
 */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

/* Key generation works where signing will. */
.section .scratchpad
.balign WORD_BYTES
intermediates:

.include "sw/otbn/crypto/mldsa/sideload.inc"
.include "sw/otbn/crypto/mldsa/sign.inc"

.section .scratchpad
.equ SHORTFALL, INTERMEDIATE_BYTES - (. - intermediates)
.zero SHORTFALL & (SHORTFALL > 0)

begin_app has_seeds=1
  call check_message
  draw rnd
  derive_key
  call compute_mu
  sign_mu
  end_sideload_app padded_signature, KEPT_BYTES, mu, HASH_BYTES

.bss
signature_buffer
buffer tr, HASH_BYTES
buffer rnd, SEED_BYTES
.equ KEPT_BYTES, . - padded_signature

/* Of the public key, signing needs only rho, which lies before z. */
.set pk, padded_signature
.set packed_t1, pk + SEED_BYTES
part rho, pk, SEED_BYTES
