/* Runs the kernels that need the stream, or another kernel before them. */

.include "lattice.inc"

/* The stream's queue is the buffer in which the fake hash keeps what it absorbs. */
routine hash_high_bits
  la  queue_end, absorbed
  jal x0, queue_high_bits

routine encode_t_to_queue
  la  queue_end, absorbed
  jal x0, encode_t

routine sample_and_pack_secret
  call sample_secret, , second
  call pack_secret, first, second
  ret

.irp kernel, multiply_batch, multiply_add_batch
  routine hold_and_\kernel
    call hold_factors, , , first + 4 * POLY_BYTES
    call \kernel, , , first + 4 * POLY_BYTES
    ret
.endr

/* Only ML-DSA-44 has this kernel, but all share the lists of routines. */
routine multiply_by_any_matrix
  .if KEEPS_MATRIX
    call multiply_by_matrix
  .endif
  ret

/* Takes a3 items from a ring of a4 bytes, and then serves the stream a5 times. */
.macro take_items stream
  add a1, a0, a4
  call \stream
  loop a3
    call next_item
    nop
  endloop
  beq a5, x0, 1f
  loop a5
    serve_hashes
    nop
  endloop
1:
  ret
.endm

routine take_from_rows
  la a2, end_stream
  take_items stream_rows

routine take_from_columns
  addi a2, s0, 0
  take_items stream_columns

routine take_two_masks
  addi a1, s0, 0
  li   a2, 2
  call stream_masks
  await_item
  await_item
  ret

/* Queues a3 bytes, and after some time a4 more. */
routine absorb_in_two_parts
  addi fill, a0, 0
  add  queue_end, a0, a3
  la   next_hash_step, absorb_queue
  loopi 10
    serve_hashes
    nop
  endloop
  sub a0, fill, a0
  add queue_end, queue_end, a4
  jal x0, finish_absorbing

.bss
buffer rho, SEED_BYTES
buffer mask_seed, HASH_BYTES
buffer upper_half_of_sum, POLY_BYTES / 2
