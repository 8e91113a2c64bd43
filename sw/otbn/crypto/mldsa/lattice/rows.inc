/**
 * The steps that multiply the matrix with a vector row by row, and hash what comes of the rows.
 * The stream runs ahead by as many entries as the ring holds, and then turns to the queue.
 */

/* Starts the matrix. `then` starts the hash that follows it, whose message goes on with `queue`. */
.macro start_rows then, queue
  la   queue_end, \queue
  call stream_rows, ring, ring + RING_SLOTS * POLY_BYTES, after_matrix
  .section .text.after_matrix
after_matrix:
  \then
  la  fill, \queue
  jal x0, absorb_queue
  .previous
.endm

/* Adds the next row's product with a vector to the sum. A `first_kernel` of multiply starts one. */
.macro multiply_next_row vector, first_kernel, spare
  la a0, \vector
  .for j, L
    call next_item
    .if j == 0
      call \first_kernel
    .else
      call multiply_add
    .endif
  .endr
.endm

.macro absorb_the_queue
  call finish_absorbing
.endm
