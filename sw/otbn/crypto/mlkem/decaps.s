/**
 * ML-KEM.Decaps_internal: FIPS 203, Algorithms 18 and 15, with the hash check of section 7.3.
 *
 * @param[in]  dk, ciphertext
 * @param[out] key_valid      whether dk passed the check
 * @param[out] shared_secret  written only if it did
 *
 * The check's hash runs behind the arithmetic, whose results stay in the scratchpad until it ends.
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"
.include "sw/otbn/crypto/mlkem/encrypt.inc"

begin_app
  start_hashes
  call init_kernels

  /* m' = Compress(v - NTT^-1(s_hat . NTT(u))) */
  .for i, K
    call decompress_u_and_hash, ciphertext + i * U_BYTES
    call ntt
    sum_encoded_products i, dk + i * ENCODED_BYTES
  .endr
  call inverse_ntt
  call subtract_from_v_and_hash, ciphertext + K * U_BYTES
  call extract_message, message
  end_body
  provide_input

  decode_ek
  end_body
  encrypt

  /* Implicit rejection: whether the ciphertexts agree is secret, so only a flag learns it. */
  call compare_ciphertexts, ciphertext, encrypted
  load_from w16, candidate_secret
  load_from w17, rejection_secret
  bn.sel w18, w16, w17, Z

  load_from w16, ek_hash
  finish_hashes
  load_from w17, true_ek_hash
  bn.cmp w16, w17
  is_zero t0
  beq t0, x0, refuse

  store_to w18, shared_secret
  report key_valid, TRUE
  hash_release
  ecall

refuse:
  report key_valid, FALSE
  hash_release
  ecall

/* Running ahead, the core needs more work than J while m' is found, and some after the last PRF. */
.equ EARLY_ENTRIES, HASHES_RUN_AHEAD

begin_hashes
  .for j, EARLY_ENTRIES
    xof j, 0
  .endr
  hash_j rejection_secret
  .if !HASHES_RUN_AHEAD
    hash_h true_ek_hash
  .endif
  hash_g candidate_secret, randomness
  encryption_hashes EARLY_ENTRIES
  .if HASHES_RUN_AHEAD
    hash_h true_ek_hash
  .endif
end_hashes

.bss
decapsulation_key
buffer ciphertext, CIPHERTEXT_BYTES
buffer key_valid, 4
buffer shared_secret, SEED_BYTES

.section .scratchpad
buffer message, SEED_BYTES
buffer randomness, SEED_BYTES
buffer candidate_secret, SEED_BYTES
buffer rejection_secret, SEED_BYTES
buffer true_ek_hash, SEED_BYTES
buffer encrypted, CIPHERTEXT_BYTES
