/**
 * The steps of sign.s, and its memory.
 *
 * One pass over the matrix, column by column, yields the products of BATCH attempts. They fill the
 * scratchpad and more, so nothing else is kept: an attempt samples its y again where z belongs, and
 * transforms the secrets as it needs them. The message's buffer is reused once mu is known.
 */

.equ kappa, s0         /* Of the current attempt. */
.equ batch_offset, tp  /* Of its product, in a row. */

/* A row holds that polynomial of each attempt's product. The first then becomes w. */
.equ ROW_BYTES, BATCH * POLY_BYTES
.equ SCRATCHPAD_BYTES, 16 * 1024
.if K * ROW_BYTES > SCRATCHPAD_BYTES
  .equ HIDDEN_ROWS, SCRATCHPAD_BYTES / ROW_BYTES
.else
  .equ HIDDEN_ROWS, K
.endif

/* Loads the address of a polynomial of w. */
.macro locate_w register, i
  .if \i < HIDDEN_ROWS
    la \register, hidden_rows + \i * ROW_BYTES
  .else
    la \register, visible_rows + (\i - HIDDEN_ROWS) * ROW_BYTES
  .endif
.endm

.macro prepare_attempts
  li kappa, -L
  li batch_offset, ROW_BYTES - POLY_BYTES
.endm

/* Leaves the product in T_q, for transform_row_back. */
.macro multiply_next_mask
  stop_stream
  addi kappa, kappa, L
  addi batch_offset, batch_offset, POLY_BYTES
  li   t0, ROW_BYTES
  bne  batch_offset, t0, 1f
  li   batch_offset, 0
  call multiply_next_batch
1:
.endm

.macro transform_row_back i
  locate_w a0, \i
  add  a1, a0, batch_offset
  call inverse_ntt
.endm

/* The rest of the attempt leaves KMAC to the masks. */
.macro resume_masks
  addi a1, kappa, 0
  call stream_masks, packed_z
.endm

/* Each of these two leaves its product in `poly`. Past the end of s1, any polynomial will do. */
.macro challenge_times_secrets i
  la   a3, packed_s2 + \i * S_BYTES
  call multiply_secrets, poly, c_hat, packed_s1 + \i * S_BYTES
.endm

.macro challenge_times_t0 i
  call multiply_t0, poly, c_hat, packed_t0 + \i * T0_BYTES
.endm

.macro add_cs1_to_y_and_check j
  await_item
  call add_cs1_and_check, packed_z + \j * Z_BYTES, poly
.endm

.macro erase address, bytes
  la t0, \address
  loopi (\bytes) / WORD_BYTES
    bn.sd zeros, 0(t0++)
  endloop
.endm

/* Afterwards z is in the signature, and the host can see no secret intermediate. */
.macro leave_only_z
  erase message, MAX_MESSAGE_BYTES
  .if HIDDEN_ROWS < K
    erase visible_rows, (K-HIDDEN_ROWS)*ROW_BYTES
  .endif
  erase mask_seed, HASH_BYTES
.endm

.macro multiply_column kernel
  call transform_masks
  .for i, K
    call next_item
    locate_w a0, i
    call \kernel, , , y_hat
  .endr
.endm

routine transform_masks
  .for b, BATCH
    call next_item
    call ntt_of_mask, y_hat + b * POLY_BYTES
  .endr
  ret

routine multiply_next_batch
  addi a2, kappa, 0
  call stream_columns, message, message + MAX_MESSAGE_BYTES
  multiply_column multiply_batch
  loopi L - 1
    multiply_column multiply_add_batch
    nop
  endloop
  ret

.set c_hat, message
.set poly, message + POLY_BYTES

.if HIDDEN_ROWS < K
  .bss
  buffer visible_rows, (K - HIDDEN_ROWS) * ROW_BYTES
.endif

.section .scratchpad
buffer hidden_rows, HIDDEN_ROWS * ROW_BYTES
.if ROW_BYTES <= L * Z_BYTES
  .set y_hat, packed_z
.else
  buffer y_hat, ROW_BYTES
.endif

.if HIDDEN_ROWS * ROW_BYTES == SCRATCHPAD_BYTES
  .bss
.endif
buffer mask_seed, HASH_BYTES
buffer commitment, COMMITMENT_BYTES
buffer hints, K * HINT_MAP_BYTES
