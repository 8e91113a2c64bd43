/**
 * ML-KEM.Encaps_internal: FIPS 203, Algorithm 17, after the modulus check of section 7.2.
 *
 * @param[in]  ek, message
 * @param[out] key_valid                  whether ek passed the check
 * @param[out] ciphertext, shared_secret  written only if it did
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"

begin
  call init_kernels

  hash_start SHA3_256, EK_BYTES
  .for i, K
    call decode_12_and_hash, ek + i * ENCODED_BYTES
    .if i == K - 1
      hash_absorb rho
    .endif
    call poly_store, t_hat + i * POLY_BYTES
    call poly_is_reduced
    beq a0, x0, refuse
  .endr
  hash_squeeze ek_hash

  hash_g shared_secret, randomness
  call encrypt

  report key_valid, TRUE
  hash_release
  ecall

refuse:
  report key_valid, FALSE
  hash_release
  ecall

.bss
buffer ek, EK_BYTES
part rho, ek + K * ENCODED_BYTES, SEED_BYTES
buffer message, SEED_BYTES
buffer key_valid, 4
buffer ciphertext, CIPHERTEXT_BYTES
part encrypted, ciphertext, CIPHERTEXT_BYTES
buffer shared_secret, SEED_BYTES

.section .scratchpad
buffer t_hat, K * POLY_BYTES
buffer ek_hash, SEED_BYTES
buffer randomness, SEED_BYTES
