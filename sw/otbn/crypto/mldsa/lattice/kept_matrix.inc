/* The steps of signing that keep the matrix, which is just as large as the scratchpad. */

/* There is room to sample so many polynomials of the next y while an attempt is checked. */
.equ EARLY_MASKS, 2 - COMPACT
.equ EARLY_BYTES, EARLY_MASKS * Z_BYTES

.macro prepare_next_mask
  stream_y early_masks, L, EARLY_MASKS
.endm

.macro prepare_attempts
  call stream_rows, a_hat, a_hat + K * L * POLY_BYTES, end_stream
  loopi K * L
    call next_item
    nop
  endloop
  li kappa, -L
  prepare_next_mask
.endm

/* Leaves the product in T_q, for transform_back_and_hash. */
.macro multiply_next_mask
  addi kappa, kappa, L
  .rept EARLY_MASKS
    await_item
  .endr
  stream_y (packed_z+EARLY_BYTES), EARLY_MASKS, (L-EARLY_MASKS)
  call copy_early_masks
  .for j, L
    .if j >= EARLY_MASKS
      await_item
    .endif
    call ntt_of_mask, w + j * POLY_BYTES, packed_z + j * Z_BYTES
  .endr
  call multiply_by_matrix, w, a_hat
.endm

/* Loads the address of a polynomial of w. */
.macro locate_w register, i
  la \register, w + \i * POLY_BYTES
.endm

/* The running hash absorbs w1Encode(HighBits) of that row. */
.macro transform_back_and_hash i
  locate_w a0, \i
  addi a1, a0, 0
  call inverse_ntt_and_hash
.endm

/* y has been kept. */
.macro recall_y
.endm

.macro locate_y register, j
  la \register, packed_z + \j * Z_BYTES
.endm

.macro erase_the_rest
  erase w, (K*POLY_BYTES+EARLY_BYTES)
.endm

routine copy_early_masks, sampling
  la a0, packed_z
  la a1, early_masks
  loopi EARLY_BYTES / WORD_BYTES
    bn.ld w0, 0(a1++)
    bn.sd w0, 0(a0++)
  endloop
  serve_hashes_and_return

.section .scratchpad
buffer a_hat, K * L * POLY_BYTES

.bss
buffer w, K * POLY_BYTES
buffer early_masks, EARLY_BYTES
