/**
 * K-PKE.Encrypt: FIPS 203, Algorithm 14.
 *
 * @param[in]  t_hat, rho  the decoded encryption key
 * @param[in]  message, randomness
 * @param[out] encrypted   the ciphertext
 *
 * The app declares those buffers.
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"

routine encrypt
  start_prf randomness, 0
  .for j, K
    call sample_scaled_noise
    .if j < K - 1
      start_prf randomness, j + 1
    .else
      start_xof 0, 0
    .endif
    call ntt
    call prepare_scaled_factor, y_hat + j * FACTOR_BYTES
  .endr

  /* u = NTT^-1(transpose(A_hat) y_hat) + e1 */
  .for i, K
    .for j, K
      call sample_ntt
      .if j < K - 1
        start_xof j + 1, i
      .else
        start_prf randomness, K + i
      .endif
      call multiply_by_factor, y_hat + j * FACTOR_BYTES
      sum_products j, partial_sum
    .endr
    call inverse_ntt_of_scaled
    call add_noise
    .if i < K - 1
      start_xof 0, i + 1
    .else
      start_prf randomness, 2 * K
    .endif
    call compress_u, encrypted + i * U_BYTES
  .endr

  /* v = NTT^-1(t_hat . y_hat) + e2 + Decompress(m) */
  .for j, K
    call poly_load, t_hat + j * POLY_BYTES
    call multiply_by_factor, y_hat + j * FACTOR_BYTES
    sum_products j, partial_sum
  .endr
  call inverse_ntt_of_scaled
  call add_noise
  call add_message, message
  call compress_v, encrypted + K * U_BYTES
  ret

.section .scratchpad
buffer y_hat, K * FACTOR_BYTES
buffer partial_sum, POLY_BYTES
