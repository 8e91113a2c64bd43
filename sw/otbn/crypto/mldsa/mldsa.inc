/* What each of ML-DSA's algorithms includes. The build chooses the hash layer and the kernels. */

.include "sw/otbn/crypto/common/program.inc"
.include "hash.inc"
.include "sw/otbn/crypto/mldsa/params.inc"
.include "kernels.inc"

/* ExpandA's two-byte nonce: the column, then the row. */
.equ matrix_nonce, s0

/* Starts the stream of the matrix entry that matrix_nonce names. */
.macro start_matrix_entry
  hash_start SHAKE128, SEED_BYTES + 2
  hash_absorb rho
  hash_absorb_register matrix_nonce
.endm

.macro start_matrix
  li matrix_nonce, 0
  start_matrix_entry
.endm

/* Starts the entry after the one in this column. Past the last row, it is never read. */
.macro start_entry_after column
  .if \column < L - 1
    addi matrix_nonce, matrix_nonce, 1
  .else
    addi matrix_nonce, matrix_nonce, 256 - \column
  .endif
  start_matrix_entry
.endm

/**
 * Samples the next row of the matrix into `entry`, and adds its product with a vector to the sum.
 * With `multiply` as the first kernel, it starts a new sum.
 */
.macro multiply_next_row vector, entry, first_kernel
  .for j, L
    call sample_ntt, \entry
    start_entry_after j
    .if j == 0
      call \first_kernel, \entry, \vector
    .else
      call multiply_add, \entry, \vector + j * POLY_BYTES
    .endif
  .endr
.endm

/* Starts the commitment hash H(mu || w1Encode(w1)). hash_high_bits supplies each polynomial. */
.macro start_commitment
  hash_start SHAKE256, HASH_BYTES + K * W1_BYTES
  hash_absorb mu, HASH_BYTES
.endm

/* Starts the stream of SampleInBall. */
.macro start_challenge commitment
  hash_start SHAKE256, COMMITMENT_BYTES
  hash_absorb \commitment, COMMITMENT_BYTES
.endm
