/**
 * ML-KEM.Decaps_internal: FIPS 203, Algorithms 18 and 15.
 *
 * @param[in]  dk_pke, ek, ek_hash, seed_z, ciphertext
 * @param[out] decapsulated  the shared secret, in a register that the list of hashes leaves alone
 * @param[out] true_ek_hash  if CHECKS_KEY, H(ek) after `finish_hashes decaps_hashes`
 *
 * The app declares the inputs, and defines CHECKS_KEY.
 */

.include "sw/otbn/crypto/mlkem/encrypt.inc"

.equ decapsulated, w18

.macro decapsulate
  start_hashes decaps_hashes
  call init_kernels

  /* m' = Compress(v - NTT^-1(s_hat . NTT(u))) */
  .for i, K
    call decompress_u_and_hash, ciphertext + i * U_BYTES
    call ntt
    sum_encoded_products i, dk_pke + i * ENCODED_BYTES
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
  bn.sel decapsulated, w16, w17, Z
.endm

/* Running ahead, the core needs more work than J while m' is found, and some after the last PRF. */
.equ EARLY_ENTRIES, HASHES_RUN_AHEAD

begin_hashes decaps_hashes
  .for j, EARLY_ENTRIES
    xof j, 0
  .endr
  hash_j rejection_secret
  .if !HASHES_RUN_AHEAD  /* Such kernels absorb ek as they decode it, needed or not. */
    hash_h true_ek_hash
  .endif
  hash_g candidate_secret, randomness
  encryption_hashes EARLY_ENTRIES
  .if HASHES_RUN_AHEAD && CHECKS_KEY
    hash_h true_ek_hash
  .endif
end_hashes decaps_hashes

.section .scratchpad
buffer message, SEED_BYTES
buffer randomness, SEED_BYTES
buffer candidate_secret, SEED_BYTES
buffer rejection_secret, SEED_BYTES
buffer true_ek_hash, SEED_BYTES
buffer encrypted, CIPHERTEXT_BYTES
