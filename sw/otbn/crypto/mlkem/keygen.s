/**
 * ML-KEM.KeyGen_internal: FIPS 203, Algorithms 16 and 13.
 *
 * @param[in]  seed_d, seed_z
 * @param[out] ek, dk
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"

begin_app has_seeds=1
  draw seed_d, another_follows=1

  /* (rho, sigma) = G(d || k) */
  hash_start SHA3_512, SEED_BYTES + 1
  hash_absorb seed_d
  hash_absorb_number K
  call init_kernels
  hash_squeeze rho
  .declassify rho, "The matrix seed is part of the encapsulation key."
  hash_squeeze sigma
  start_hashes

  .for j, K
    call sample_noise
    call ntt
    call prepare_factor, s_hat + j * FACTOR_BYTES
  .endr

  /* ek = ByteEncode(NTT(e) + A_hat s_hat) || rho */
  .for i, K
    call sample_noise
    call ntt
    call add_row_product, s_hat
    call encode_12, ek + i * ENCODED_BYTES
    provide_input
  .endr

  /* dk = ByteEncode(s_hat) || ek || H(ek) || z. The encoding fills the time that H takes. */
  .for j, K
    call poly_load, s_hat + j * FACTOR_BYTES
    call encode_12_and_hash, dk + j * ENCODED_BYTES, ek + j * ENCODED_BYTES
  .endr
  draw seed_z
  finish_hashes

  hash_release
  ecall

begin_hashes
  .for j, K
    prf sigma, j, ETA1
  .endr
  .for i, K
    prf sigma, K + i, ETA1
    .for j, K
      xof i, j
    .endr
  .endr
  hash_h ek_hash, in_parts=1
end_hashes

.bss
buffer seed_d, SEED_BYTES
decapsulation_key

.section .scratchpad
buffer sigma, SEED_BYTES
buffer s_hat, K * FACTOR_BYTES
