/**
 * The steps of sign.inc, and its memory.
 *
 * The matrix, or its products, fill the scratchpad, so little else is kept: y lies encoded where z
 * belongs, the secrets are transformed as an attempt needs them, and the message's buffer is reused
 * once mu is known. What the host could see of all that is erased at the end.
 */

.equ kappa, s0  /* Of the current attempt. */

.set c_hat, message
.set poly, message + POLY_BYTES

.macro erase address, bytes
  la t0, \address
  loopi (\bytes) / WORD_BYTES
    bn.sd zeros, 0(t0++)
  endloop
.endm

/* Streams `count` masks to an address, from kappa + `first` on. */
.macro stream_y address, first, count
  addi a1, kappa, \first
  li   a2, \count
  call stream_masks, \address
.endm

.if KEEPS_MATRIX
  .include "kept_matrix.inc"
.else
  .include "batches.inc"
.endif

buffer mask_seed, HASH_BYTES
buffer commitment, COMMITMENT_BYTES
buffer hints, K * HINT_MAP_BYTES

/* Each of these two leaves its product in `poly`. */
.macro challenge_times_pair r
  call multiply_pair, poly, c_hat, packed_s1 + \r * S_BYTES
.endm

.macro challenge_times_t0 i
  call multiply_t0, poly, c_hat, packed_t0 + \i * T0_BYTES
.endm

/* Afterwards z is in the signature, and the host can see no secret intermediate. */
.macro leave_only_z
  erase message, MAX_MESSAGE_BYTES
  erase mask_seed, HASH_BYTES
  erase_the_rest
.endm
