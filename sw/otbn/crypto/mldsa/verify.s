/**
 * ML-DSA.Verify_internal: FIPS 204, Algorithm 8. Nothing here is secret.
 *
 * @param[in]  pk, signature, and the message as message.s describes it
 * @param[out] signature_valid
 */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

/* Copies a commitment hash to a buffer, and pads it with zeros to HASH_BYTES. */
.macro copy_commitment buffer, source
  store_to zeros, \buffer + WORD_BYTES
  li a3, COMMITMENT_BYTES / 4
  call copy_words, \buffer, \source
.endm

begin
  call init_kernels

  /* tr = H(pk). Each polynomial of w holds t1 until its row is done. */
  hash_start SHAKE256, PK_BYTES
  hash_absorb rho
  .for i, K
    call unpack_t1_and_hash, packed_t1 + i * T1_BYTES, w + i * POLY_BYTES
  .endr
  call unpack_hints, packed_hints
  beq  a0, x0, refuse
  hash_squeeze tr, HASH_BYTES
  call compute_mu

  copy_commitment claimed, signature
  start_challenge claimed
  .for j, L
    call unpack_z, packed_z + j * Z_BYTES, poly
    call z_is_short, poly
    beq  a0, x0, refuse
    call ntt, z_hat + j * POLY_BYTES, poly
  .endr
  call sample_challenge_for_t1, c_hat
  start_matrix
  call ntt, c_hat, c_hat

  /* w = NTT^-1(A_hat z_hat - 2^d NTT(c) NTT(t1)) */
  .for i, K
    call ntt, poly, w + i * POLY_BYTES
    call multiply, c_hat, poly
    call add_row_times_z
    call inverse_ntt_of_sum, w + i * POLY_BYTES
  .endr

  /* The signature is valid if it holds H(mu || UseHint(h, w)). */
  call use_hints, w
  start_commitment
  .for i, K
    call hash_high_bits, w + i * POLY_BYTES
  .endr
  hash_squeeze poly, COMMITMENT_BYTES
  copy_commitment commitment, poly
  li a3, HASH_BYTES / WORD_BYTES
  call compare, commitment, claimed
  is_zero t0
  beq t0, x0, refuse

  report signature_valid, TRUE
  hash_release
  ecall

refuse:
  report signature_valid, FALSE
  hash_release
  ecall

routine add_row_times_z
  multiply_next_row z_hat, poly, multiply_add
  ret

.bss
public_key
part rho, pk, SEED_BYTES
signature_buffer
buffer signature_valid, 4

.section .scratchpad
buffer tr, HASH_BYTES
buffer claimed, HASH_BYTES
buffer commitment, HASH_BYTES
buffer c_hat, POLY_BYTES
buffer z_hat, L * POLY_BYTES
buffer w, K * POLY_BYTES
buffer poly, POLY_BYTES
