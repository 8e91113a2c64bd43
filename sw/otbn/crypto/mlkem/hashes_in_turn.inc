/**
 * The macros of hashes.inc, for kernels that absorb and squeeze by themselves. The list only starts
 * each hash, as soon as the one before it has been read: every sampler ends by serving it.
 */

.equ HASHES_RUN_AHEAD, 0

.macro prf seed, nonce, eta
  hash_start SHAKE256, SEED_BYTES + 1
  hash_absorb \seed
  hash_absorb_number \nonce
  yield
.endm

.macro xof row, column
  hash_start SHAKE128, SEED_BYTES + 2
  hash_absorb rho
  hash_absorb_number (\column) + 256 * (\row)
  yield
.endm

.macro hash_g first, second
  hash_start SHA3_512, 2 * SEED_BYTES
  hash_absorb message
  hash_absorb ek_hash
  hash_squeeze \first
  hash_squeeze \second
.endm

.macro long_hash result, function, before, body, body_bytes, after, in_parts
  hash_start \function, SEED_BYTES + \body_bytes
  .ifnb \before
    hash_absorb \before
  .endif
  yield
  .ifnb \after
    hash_absorb \after
  .endif
  hash_squeeze \result
.endm

.macro end_body
  serve_hashes
.endm

/* The list is never ahead, so it waits for nothing and owes nothing. */
.macro provide_input
.endm

.macro collect_last
.endm
