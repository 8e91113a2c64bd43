/**
 * The steps of signing that expand the matrix again and again. One pass over it, column by column,
 * yields the products of BATCH attempts. An attempt that gets as far as z samples its y once more.
 */

.equ batch_offset, tp  /* Of the current attempt's product, in a row. */

/* A row holds that polynomial of each attempt's product. Its first then becomes that of w. */
.equ ROW_BYTES, BATCH * POLY_BYTES
.if K * ROW_BYTES > OTBN_SCRATCHPAD_BYTES
  .equ HIDDEN_ROWS, OTBN_SCRATCHPAD_BYTES / ROW_BYTES
.else
  .equ HIDDEN_ROWS, K
.endif

/* NTT(y) of one column, for each attempt. */
.set y_hat, packed_z
.if ROW_BYTES > L * Z_BYTES
  .error "y_hat does not fit in the place of z"
.endif

.macro prepare_attempts
  li kappa, -L
  li batch_offset, ROW_BYTES - POLY_BYTES
.endm

/* Leaves the product in T_q, for transform_back_and_hash. */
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

/* Loads the address of a polynomial of w. */
.macro locate_w register, i
  .if \i < HIDDEN_ROWS
    la \register, hidden_rows + \i * ROW_BYTES
  .else
    la \register, visible_rows + (\i - HIDDEN_ROWS) * ROW_BYTES
  .endif
.endm

/* The running hash absorbs w1Encode(HighBits) of that row. */
.macro transform_back_and_hash i
  locate_w a0, \i
  add  a1, a0, batch_offset
  call inverse_ntt_and_hash
.endm

/* The next y is part of a batch. */
.macro prepare_next_mask
.endm

.macro recall_y
  stream_y packed_z, 0, L
.endm

/* Each once, and in order. */
.macro locate_y register, j
  await_item
  la \register, packed_z + \j * Z_BYTES
.endm

.macro erase_the_rest
  .if HIDDEN_ROWS < K
    erase visible_rows, (K-HIDDEN_ROWS)*ROW_BYTES
  .endif
.endm

routine transform_masks, arithmetic
  .for b, BATCH
    call next_item
    call ntt_of_mask, y_hat + b * POLY_BYTES
  .endr
  call hold_factors, , , y_hat
  ret

.macro multiply_column kernel
  call transform_masks
  .for i, K
    call next_item
    locate_w a0, i
    call \kernel, , , y_hat
  .endr
.endm

routine multiply_next_batch, arithmetic
  addi a2, kappa, 0
  call stream_columns, message, message + MAX_MESSAGE_BYTES
  multiply_column multiply_batch
  loopi L - 1
    multiply_column multiply_add_batch
    nop
  endloop
  ret

.if HIDDEN_ROWS < K
  .bss
  buffer visible_rows, (K - HIDDEN_ROWS) * ROW_BYTES
.endif

.section .scratchpad
buffer hidden_rows, HIDDEN_ROWS * ROW_BYTES
.if HIDDEN_ROWS * ROW_BYTES == OTBN_SCRATCHPAD_BYTES
  .bss  /* For the small buffers that follow. */
.endif
