/* Starts the hashes of FIPS 203, section 4.1. The kernels that sample then squeeze them. */

.macro start_prf seed, nonce
  hash_start SHAKE256, SEED_BYTES + 1
  hash_absorb \seed
  hash_absorb_number \nonce
.endm

/* The stream from which SampleNTT takes the entry of the matrix at a row and column. */
.macro start_xof row, column
  hash_start SHAKE128, SEED_BYTES + 2
  hash_absorb rho
  hash_absorb_number (\column) + 256 * (\row)
.endm

/* (first, second) = G(message || ek_hash) */
.macro hash_g first, second
  hash_start SHA3_512, 2 * SEED_BYTES
  hash_absorb message
  hash_absorb ek_hash
  hash_squeeze \first
  hash_squeeze \second
.endm
