/**
 * ML-KEM.KeyGen_internal: FIPS 203, Algorithms 16 and 13.
 *
 * @param[in]  seed_d, seed_z
 * @param[out] ek, dk
 *
 * Here and in the other algorithms, each hash starts as soon as the one before it has been read,
 * and so runs behind the arithmetic.
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"

begin
  call init_kernels

  /* (rho, sigma) = G(d || k) */
  hash_start SHA3_512, SEED_BYTES + 1
  hash_absorb seed_d
  hash_absorb_number K
  hash_squeeze rho
  .declassify rho, "The matrix seed is part of the encapsulation key."
  hash_squeeze sigma

  start_prf sigma, 0
  .for j, K
    call sample_noise
    start_prf sigma, j + 1
    call ntt
    call encode_12, dk + j * ENCODED_BYTES
    call prepare_factor, s_hat + j * FACTOR_BYTES
  .endr

  /* t_hat = A_hat s_hat + NTT(e) */
  .for i, K
    call sample_noise
    start_xof i, 0
    call ntt
    call poly_store, t_hat + i * POLY_BYTES
    .for j, K
      call sample_ntt
      .if j < K - 1
        start_xof i, j + 1
      .elseif i < K - 1
        start_prf sigma, K + i + 1
      .endif
      call multiply_by_factor, s_hat + j * FACTOR_BYTES
      call poly_add, t_hat + i * POLY_BYTES
      call poly_store, t_hat + i * POLY_BYTES
    .endr
  .endr

  /* ek = ByteEncode(t_hat) || rho, and H(ek). Both lie inside dk, and so does z. */
  hash_start SHA3_256, EK_BYTES
  .for i, K
    call poly_load, t_hat + i * POLY_BYTES
    call encode_12_and_hash, ek + i * ENCODED_BYTES
  .endr
  hash_absorb rho
  hash_squeeze ek_hash

  hash_release
  ecall

.bss
buffer seed_d, SEED_BYTES
decapsulation_key

.section .scratchpad
buffer sigma, SEED_BYTES
buffer s_hat, K * FACTOR_BYTES
buffer t_hat, K * POLY_BYTES
