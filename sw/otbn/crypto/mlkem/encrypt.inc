/**
 * K-PKE.Encrypt: FIPS 203, Algorithm 14.
 *
 * @param[in]  ek, message, randomness
 * @param[out] encrypted  the ciphertext
 *
 * The app declares those buffers.
 */

/* t_hat = ByteDecode(ek). With a label, makes the modulus check too. */
.macro decode_ek if_unreduced
  .for i, K
    call decode_12_and_hash, ek + i * ENCODED_BYTES
    call poly_store, t_hat + i * POLY_BYTES
    .ifnb \if_unreduced
      call poly_is_reduced
      beq  a0, x0, \if_unreduced
    .endif
  .endr
.endm

.macro encrypt
  .for j, K
    call sample_scaled_noise
    call ntt
    call prepare_scaled_factor, y_hat + j * FACTOR_BYTES
  .endr

  /* v = NTT^-1(t_hat . y_hat) + e2 + Decompress(m). It needs no matrix, and so comes first. */
  call dot_product, y_hat, t_hat
  call inverse_ntt_plus_noise
  call add_message, message
  call compress_v, encrypted + K * U_BYTES

  /* u = NTT^-1(transpose(A_hat) y_hat) + e1 */
  .for i, K
    call row_product, y_hat
    call inverse_ntt_plus_noise
    call compress_u, encrypted + i * U_BYTES
  .endr
.endm

/* The hashes for that, less the first entries of the matrix if the list has them already. */
.macro encryption_hashes entries_done=0
  .for j, K
    prf randomness, j, ETA1
  .endr
  prf randomness, 2 * K, ETA2
  .for i, K
    .for j, K
      .if i * K + j >= \entries_done
        xof j, i
      .endif
    .endr
    prf randomness, K + i, ETA2
  .endr
.endm

.section .scratchpad
buffer t_hat, K * POLY_BYTES
buffer y_hat, K * FACTOR_BYTES
