/**
 * The steps that multiply the matrix with a vector row by row, and hash what comes of the rows.
 * That hash has to wait for KMAC, so the queue is code: it is assembled apart, and runs later.
 */

.include "matrix.inc"

.equ inverse_ntt_for_t, inverse_ntt_of_sum
.equ inverse_ntt_for_w, inverse_ntt_of_sum

/* Queues a call. */
.macro after_matrix arguments:vararg
  .section .text.after_matrix
  call \arguments
  .previous
.endm

/* Starts the matrix. `then` starts the hash that follows it, whose message goes on with `queue`. */
.macro start_rows then, queue
  start_matrix
  .section .text.after_matrix
run_queue:
  \then
  .previous
.endm

/**
 * Adds the next row's product with a vector to the sum. A `first_kernel` of multiply starts one.
 * It may work in the polynomial `spare`.
 */
.macro multiply_next_row vector, first_kernel, spare
  .for j, L
    call sample_ntt, \spare
    start_entry_after j
    .if j == 0
      call \first_kernel, \spare, \vector
    .else
      call multiply_add, \spare, \vector + j * POLY_BYTES
    .endif
  .endr
.endm

.macro absorb_the_queue
  call run_queue
  .section .text.after_matrix
  ret
  .previous
.endm
