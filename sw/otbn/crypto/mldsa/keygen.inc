/**
 * ML-DSA.KeyGen_internal: FIPS 204, Algorithm 6.
 *
 * @param[in]  seed
 * @param[out] pk, and the parts of sk
 *
 * The app declares those buffers, and INTERMEDIATE_BYTES at `intermediates`.
 */

/* Declares a buffer among those, which are free again once the key is made. */
.set INTERMEDIATE_BYTES, 0
.macro intermediate name, size
  part \name, intermediates + INTERMEDIATE_BYTES, \size
  .set INTERMEDIATE_BYTES, INTERMEDIATE_BYTES + \size
.endm

intermediate secret_seed, HASH_BYTES
intermediate s1_hat, L * POLY_BYTES
intermediate row, POLY_BYTES

.include "keygen_steps.inc"

.equ matrix_seed, w16

.macro start_with_secret_seed
  hash_start SHAKE256, HASH_BYTES + 2
  hash_absorb secret_seed, HASH_BYTES
.endm

share start_with_secret_seed

/* Starts the stream of one polynomial of ExpandS. */
.macro start_secret nonce
  shared start_with_secret_seed
  hash_absorb_number \nonce
.endm

.macro generate_key
  /* (rho, rho', K) = H(seed || k || l) */
  hash_start SHAKE256, SEED_BYTES + 2
  hash_absorb seed
  hash_absorb_number K + 256 * L
  call init_kernels
  hash_squeeze_word matrix_seed
  .declassify matrix_seed, "The matrix seed is part of the public key."
  store_to matrix_seed, rho
  store_to matrix_seed, pk
  hash_squeeze secret_seed, HASH_BYTES
  hash_squeeze key

  /* (s1, s2) = ExpandS(rho'), straight into their encodings. */
  start_secret 0
  .for r, L + K
    squeeze_secret r
    .if r < L + K - 1
      start_secret r + 1
    .else
      start_rows then=start_tr, queue=packed_t1
    .endif
    store_secret r
  .endr

  /* (t1, t0) = Power2Round(NTT^-1(A_hat NTT(s1)) + s2), and tr = H(rho || t1) */
  .for j, L
    ntt_of_s1 j
  .endr
  .for i, K
    call row_times_s1
    call inverse_ntt_for_t, row
    add_s2_and_queue_t1 i
  .endr
  absorb_the_queue
  hash_squeeze tr, HASH_BYTES
.endm

routine row_times_s1, arithmetic
  multiply_next_row s1_hat, multiply, row
  ret
