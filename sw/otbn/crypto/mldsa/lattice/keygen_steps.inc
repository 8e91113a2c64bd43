/* The steps of keygen.inc. Polynomial r of the secrets is one of s1, or from L on one of s2. */

.include "rows.inc"

/* Reads a secret from the running hash. */
.macro squeeze_secret r
  call sample_secret, , row
.endm

/* Does the rest, which needs no hash. */
.macro store_secret r
  call pack_secret, packed_s1 + \r * S_BYTES, row
.endm

.macro ntt_of_s1 j
  call ntt_of_secret, s1_hat + \j * POLY_BYTES, packed_s1 + \j * S_BYTES
.endm

/* Completes t from `row`, encodes t0, and queues the encoding of t1. */
.macro add_s2_and_queue_t1 i
  call encode_t, row, packed_t0 + \i * T0_BYTES, packed_s2 + \i * S_BYTES
.endm

.equ RING_SLOTS, 7

intermediate ring, RING_SLOTS * POLY_BYTES
intermediate upper_half_of_sum, POLY_BYTES / 2
