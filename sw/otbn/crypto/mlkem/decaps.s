/**
 * ML-KEM.Decaps_internal: FIPS 203, Algorithms 18 and 15, after the hash check of section 7.3.
 *
 * @param[in]  dk, ciphertext
 * @param[out] key_valid      whether dk passed the check
 * @param[out] shared_secret  written only if it did
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"

begin
  call init_kernels

  decode_ek
  load_from w16, ek_hash
  hash_squeeze_word w17
  bn.cmp w16, w17
  is_zero t0
  beq t0, x0, refuse

  /* m' = Compress(v - NTT^-1(s_hat . NTT(u))). Reading the ciphertext feeds J(z || c). */
  hash_start SHAKE256, SEED_BYTES + CIPHERTEXT_BYTES
  hash_absorb seed_z
  .for i, K
    call decompress_u_and_hash, ciphertext + i * U_BYTES
    call ntt
    call poly_store, u_hat
    call decode_12, dk + i * ENCODED_BYTES
    call multiply_ntts, u_hat
    sum_products i, partial_sum
  .endr
  call inverse_ntt
  call poly_store, partial_sum
  call decompress_v_and_hash, ciphertext + K * U_BYTES
  call poly_subtract, partial_sum
  call extract_message, message
  hash_squeeze rejection_secret

  hash_g candidate_secret, randomness
  call encrypt

  /* Implicit rejection: whether the ciphertexts agree is secret, so only a flag learns it. */
  li a3, CIPHERTEXT_BYTES / WORD_BYTES
  call compare, ciphertext, encrypted
  load_from w16, candidate_secret
  load_from w17, rejection_secret
  bn.sel w18, w16, w17, Z
  store_to w18, shared_secret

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

.section .scratchpad
buffer t_hat, K * POLY_BYTES
buffer u_hat, POLY_BYTES
buffer message, SEED_BYTES
buffer randomness, SEED_BYTES
buffer candidate_secret, SEED_BYTES
buffer rejection_secret, SEED_BYTES
buffer encrypted, CIPHERTEXT_BYTES
