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
.include "sign_steps.inc"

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

  prepare_attempts
  li attempt_count, 0

attempt:
  addi attempt_count, attempt_count, 1

  /* y = ExpandMask(rho'', kappa), and w = NTT^-1(A_hat NTT(y)) */
  multiply_next_mask

  /* c = SampleInBall(H(mu || HighBits(w))) */
  start_commitment
  .for i, K
    transform_row_back i
    locate_w a0, i
    call hash_high_bits
  .endr
  hash_squeeze commitment, COMMITMENT_BYTES
  .declassify commitment, "The commitment hash is the seed of the challenge."
  start_challenge commitment
  call sample_scaled_challenge, c_hat, poly
  resume_masks
  call ntt, c_hat, c_hat

  /* w becomes w - c s2, and y becomes z = y + c s1. */
  .for i, K
    challenge_times_secrets i
    locate_w a0, i
    call subtract_cs2_and_check, , poly
    beq  a0, x0, attempt
    .if i < L
      add_cs1_to_y_and_check i
      beq  a0, x0, attempt
    .endif
  .endr

  /* h = MakeHint(-c t0, w - c s2 + c t0) */
  li hint_count, 0
  .for i, K
    challenge_times_t0 i
    locate_w a1, i
    call make_hints, hints + i * HINT_MAP_BYTES, , poly
    beq  a0, x0, attempt
    add  hint_count, hint_count, a1
  .endr
  addi few_hints, hint_count, -(OMEGA + 1)
  srli few_hints, few_hints, 31
  .declassify few_hints, "Whether an attempt has too many hints decides whether it fails."
  beq  few_hints, x0, attempt

  li a3, COMMITMENT_BYTES / 4
  call copy_words, signature, commitment
  .declassify hints, "The hint of the accepted attempt is part of the signature."
  call pack_hints, packed_hints, hints, poly
  leave_only_z

  la t0, attempts
  sw attempt_count, 0(t0)
  hash_release
  ecall

.bss
private_key
buffer rnd, SEED_BYTES
signature_buffer
buffer attempts, 4
