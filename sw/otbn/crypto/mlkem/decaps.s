/**
 * Decapsulates, with the hash check of FIPS 203, section 7.3.
 *
 * @param[in]  dk, ciphertext
 * @param[out] key_valid      whether dk passed the check
 * @param[out] shared_secret  written only if it did
 *
 * The check's hash runs behind the arithmetic, whose results stay in the scratchpad until it ends.
 */

.equ CHECKS_KEY, 1

.include "sw/otbn/crypto/mlkem/mlkem.inc"
.include "sw/otbn/crypto/mlkem/decaps.inc"

begin_app
  decapsulate

  load_from w16, ek_hash
  finish_hashes decaps_hashes
  load_from w17, true_ek_hash
  bn.cmp w16, w17
  is_zero t0
  beq t0, x0, refuse

  store_to decapsulated, shared_secret
  report key_valid, TRUE
  hash_release
  ecall

refuse:
  report key_valid, FALSE
  hash_release
  ecall

.bss
decapsulation_key
buffer ciphertext, CIPHERTEXT_BYTES
buffer key_valid, 4
buffer shared_secret, SEED_BYTES
