/* The steps of verify.s. A row is finished before the next begins, so all share `poly`. */

.include "rows.inc"

/* The running hash absorbs t1, at the latest by finish_t1. */
.macro queue_t1
  la fill, packed_t1
  la queue_end, packed_t1 + K * T1_BYTES
  la next_hash_step, absorb_queue
  serve_hashes
.endm

.macro finish_t1
  call finish_absorbing
.endm

/* How many polynomials of z come before the matrix. */
.equ EARLY_Z, L / 2

.macro check_and_transform_z j, too_long
  call z_is_short, packed_z + \j * Z_BYTES
  beq  a0, x0, \too_long
  call ntt_of_mask, z_hat + \j * POLY_BYTES, packed_z + \j * Z_BYTES
.endm

/* Loads the address of a polynomial of w. */
.macro locate_w register, i
  la \register, poly
.endm

/* Starts the sum. */
.macro challenge_times_t1 i
  call multiply_t1, poly, c_hat, packed_t1 + \i * T1_BYTES
.endm

.macro queue_w1 i
  call queue_high_bits, poly
.endm

.equ RING_SLOTS, 8

.bss
buffer packed_w1, K * W1_BYTES

.section .scratchpad
buffer ring, RING_SLOTS * POLY_BYTES
buffer upper_half_of_sum, POLY_BYTES / 2
