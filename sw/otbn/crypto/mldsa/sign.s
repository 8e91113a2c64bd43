/**
 * ML-DSA.Sign_internal: FIPS 204, Algorithm 7.
 *
 * @param[in]  sk, rnd, and the message as message.s describes it
 * @param[out] signature
 * @param[out] attempts  how often the rejection loop ran
 *
 * An attempt ends at the first polynomial that fails a bound. Nearly all that fail do so before
 * they need t0, so that stays packed until then.
 */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

.equ next_entry, s1
.equ kappa, s0
.equ hint_count, s1
.equ few_hints, t0
.equ attempt_count, sp

begin
  call init_kernels
  call compute_mu

  /* rho'' = H(K || rnd || mu) */
  hash_start SHAKE256, 2 * SEED_BYTES + HASH_BYTES
  hash_absorb key
  hash_absorb rnd
  hash_absorb mu, HASH_BYTES
  hash_squeeze mask_seed, HASH_BYTES

  start_matrix
  la next_entry, a_hat
  loopi K
    .for j, L
      addi a0, next_entry, 0
      call sample_ntt
      start_entry_after j
      addi next_entry, next_entry, POLY_BYTES
    .endr
  endloop

  li kappa, 0
  li attempt_count, 0
  call start_mask

  /* c s1 and c s2 are short, so one transform of s1 + 2^SECRET_SHIFT s2 yields both. */
  .for i, K
    call unpack_shifted_secret, packed_s2 + i * S_BYTES, s_hat + i * POLY_BYTES
    .if i < L
      call unpack_secret, packed_s1 + i * S_BYTES, poly
      call poly_add, s_hat + i * POLY_BYTES, poly
    .endif
    call ntt, s_hat + i * POLY_BYTES, s_hat + i * POLY_BYTES
  .endr

attempt:
  addi attempt_count, attempt_count, 1

  /* w = NTT^-1(A_hat NTT(y)) */
  .for j, L
    call sample_mask, y + j * POLY_BYTES
    .if j < L - 1
      call start_mask
    .endif
    call ntt, w + j * POLY_BYTES, y + j * POLY_BYTES
  .endr
  call multiply_by_matrix, w, a_hat

  /* c = SampleInBall(H(mu || HighBits(w))) */
  start_commitment
  .for i, K
    call inverse_ntt, w + i * POLY_BYTES
    call hash_high_bits, w + i * POLY_BYTES
  .endr
  hash_squeeze commitment, COMMITMENT_BYTES
  .declassify commitment, "The commitment hash is the seed of the challenge."
  start_challenge commitment
  call sample_scaled_challenge, c_hat
  call start_mask
  call ntt, c_hat, c_hat

  /* w becomes w - c s2, and y becomes z = y + c s1. */
  .for i, K
    call multiply, c_hat, s_hat + i * POLY_BYTES
    call inverse_ntt_of_scaled_sum, poly
    call subtract_cs2_and_check, w + i * POLY_BYTES, poly
    beq  a0, x0, attempt
    .if i < L
      call add_cs1_and_check, y + i * POLY_BYTES, poly
      beq  a0, x0, attempt
    .endif
  .endr

  /* h = MakeHint(-c t0, w - c s2 + c t0) */
  li hint_count, 0
  .for i, K
    call unpack_t0, packed_t0 + i * T0_BYTES, poly
    call ntt, poly, poly
    call multiply, c_hat, poly
    call inverse_ntt_of_scaled_sum, poly
    call make_hints, hints + i * HINT_MAP_BYTES, w + i * POLY_BYTES, poly
    beq  a0, x0, attempt
    add  hint_count, hint_count, a1
  .endr
  addi few_hints, hint_count, -(OMEGA + 1)
  srli few_hints, few_hints, 31
  .declassify few_hints, "Whether an attempt has too many hints decides whether it fails."
  beq  few_hints, x0, attempt

  li a3, COMMITMENT_BYTES / 4
  call copy_words, signature, commitment
  .for j, L
    call pack_z, packed_z + j * Z_BYTES, y + j * POLY_BYTES
  .endr
  .declassify hints, "The hint of the accepted attempt is part of the signature."
  call pack_hints, packed_hints, hints

  la t0, attempts
  sw attempt_count, 0(t0)
  hash_release
  ecall

/* Starts the stream of the next polynomial of ExpandMask. */
routine start_mask
  hash_start SHAKE256, HASH_BYTES + 2
  hash_absorb mask_seed, HASH_BYTES
  hash_absorb_register kappa
  addi kappa, kappa, 1
  ret

.bss
private_key
buffer rnd, SEED_BYTES
signature_buffer
buffer attempts, 4
buffer a_hat, K * L * POLY_BYTES  /* Public, and too large for the scratchpad. */

.section .scratchpad
buffer mask_seed, HASH_BYTES
buffer s_hat, K * POLY_BYTES
buffer y, L * POLY_BYTES
buffer w, K * POLY_BYTES
buffer commitment, COMMITMENT_BYTES
buffer c_hat, POLY_BYTES
buffer poly, POLY_BYTES
buffer hints, K * HINT_MAP_BYTES
