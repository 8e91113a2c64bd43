/**
 * ML-KEM.Encaps_internal: FIPS 203, Algorithm 17, after the modulus check of section 7.2.
 *
 * @param[in]  ek, message
 * @param[out] key_valid                  whether ek passed the check
 * @param[out] ciphertext, shared_secret  written only if it did
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"
.include "sw/otbn/crypto/mlkem/encrypt.inc"

begin_app has_seeds=1
  start_hashes hashes
  call init_kernels

  decode_ek if_unreduced=refuse
  draw message
  end_body
  provide_input  /* The verdict: G writes the shared secret. */
  encrypt

  report key_valid, TRUE
  hash_release
  ecall

refuse:
  report key_valid, FALSE
  hash_release
  ecall

begin_hashes hashes
  hash_h ek_hash
  hash_g shared_secret, randomness
  encryption_hashes
end_hashes hashes

.bss
encapsulation_key
buffer message, SEED_BYTES
buffer key_valid, 4
buffer ciphertext, CIPHERTEXT_BYTES
part encrypted, ciphertext, CIPHERTEXT_BYTES
buffer shared_secret, SEED_BYTES

.section .scratchpad
buffer ek_hash, SEED_BYTES
buffer randomness, SEED_BYTES
