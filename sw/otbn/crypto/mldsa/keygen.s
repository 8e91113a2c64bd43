/**
 * ML-DSA.KeyGen_internal: FIPS 204, Algorithm 6.
 *
 * @param[in]  seed
 * @param[out] pk, sk
 */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

.equ matrix_seed, w16

/* Starts the stream of one polynomial of ExpandS. */
.macro start_secret nonce
  hash_start SHAKE256, HASH_BYTES + 2
  hash_absorb secret_seed, HASH_BYTES
  hash_absorb_number \nonce
.endm

begin
  call init_kernels

  /* (rho, rho', K) = H(seed || k || l) */
  hash_start SHAKE256, SEED_BYTES + 2
  hash_absorb seed
  hash_absorb_number K + 256 * L
  hash_squeeze_word matrix_seed
  .declassify matrix_seed, "The matrix seed is part of the public key."
  store_to matrix_seed, rho
  store_to matrix_seed, pk
  hash_squeeze secret_seed, HASH_BYTES
  hash_squeeze key

  /* s1 and s2 are sampled straight into their encodings. */
  start_secret 0
  .for j, L
    call sample_secret, packed_s1 + j * S_BYTES
    start_secret j + 1
    call unpack_secret, packed_s1 + j * S_BYTES, poly
    call ntt, s1_hat + j * POLY_BYTES, poly
  .endr
  .for i, K
    call sample_secret, packed_s2 + i * S_BYTES
    .if i < K - 1
      start_secret L + i + 1
    .else
      start_matrix
    .endif
    call unpack_secret, packed_s2 + i * S_BYTES, t + i * POLY_BYTES
  .endr

  /* (t1, t0) = Power2Round(NTT^-1(A_hat s1_hat) + s2) */
  .for i, K
    call row_times_s1
    call inverse_ntt_of_sum, poly
    call poly_add, t + i * POLY_BYTES, poly
    call pack_t0, packed_t0 + i * T0_BYTES, t + i * POLY_BYTES
  .endr

  /* pk = rho || t1, and tr = H(pk) */
  hash_start SHAKE256, PK_BYTES
  hash_absorb rho
  .for i, K
    call pack_t1_and_hash, packed_t1 + i * T1_BYTES, t + i * POLY_BYTES
  .endr
  hash_squeeze tr, HASH_BYTES

  hash_release
  ecall

routine row_times_s1
  multiply_next_row s1_hat, poly, multiply
  ret

.bss
buffer seed, SEED_BYTES
public_key
private_key

.section .scratchpad
buffer secret_seed, HASH_BYTES
buffer s1_hat, L * POLY_BYTES
buffer t, K * POLY_BYTES
buffer poly, POLY_BYTES
