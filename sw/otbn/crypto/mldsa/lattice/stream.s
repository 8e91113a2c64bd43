/**
 * The order of the stream's items, its ring and its queue. See stream.inc.
 *
 * Once an item's hash has started, a second coroutine plans the next, so that its hash can start
 * the moment that KMAC is free. Only public values affect the timing.
 */

.include "lattice.inc"
.include "items.inc"

routine init_kernels
  li    t0, Q
  csrrw x0, mod0, t0
  store_to zeros, nonce_word  /* Only a word that has been written whole can be loaded. */
  stop_stream
  ret

.macro planned
  jalr planner, x1, 0
.endm

/* Takes the ring from a0 up to a1, and starts the first item of a plan. */
.macro launch plan
  addi ring_start, a0, 0
  addi ring_end, a1, 0
  addi slot_end, a0, 0
  addi taken, a1, -POLY_BYTES
  sub  most_ready, taken, a0
  srli most_ready, most_ready, 10
  li   ready, 0
  jal  x1, \plan
  jalr x0, successor, 0
.endm

/* Streams the matrix row by row. After the last entry, the stream continues at a2. */
routine stream_rows, sampling
  addi afterwards, a2, 0
  launch 1f
1:
  la successor, sample_entry
  li nonce, 0
2:
  .for j, L
    planned
    .if j == 0
      li successor, 0
    .endif
    addi nonce, nonce, 1
  .endr
  addi nonce, nonce, 256 - L
  li   t0, 256 * K
  bne  nonce, t0, 2b
  addi successor, afterwards, 0
  ret

/* Streams each column of the matrix after its masks for BATCH attempts, the first at kappa = a2. */
routine stream_columns, sampling
  addi kappa, a2, 0
  li   column, 0
  launch 1f
1:
  la  successor, sample_mask
  add nonce, kappa, column
  .rept BATCH - 1
    planned
    addi nonce, nonce, L
  .endr
  planned
  la   successor, sample_entry
  addi nonce, column, 0
  .for i, K - 1
    planned
    .if i == 0
      li successor, 0
    .endif
    addi nonce, nonce, 256
  .endr
  planned
  addi column, column, 1
  li   t0, L
  bne  column, t0, 1b
  la   successor, end_stream
  ret

routine end_stream, hashing
  stop_stream
  ret

/* What the kernels serve once the stream has ended. */
routine idle_stream, hashing
  ret

/* Gives up the item taken before, waits for the next, and returns its address in a1. */
routine next_item, hashing
  addi taken, taken, POLY_BYTES
  bne  taken, ring_end, 1f
  addi taken, ring_start, 0
1:
  addi a1, taken, 0
  await_item
  ret

/* The running hash absorbs the words from `fill` up to queue_end, which may move on meanwhile. */
routine absorb_queue, hashing
  .rept 4
    beq   fill, queue_end, 1f
    bn.ld tail, 0(fill++)
    hash_absorb_word tail
  .endr
1:
  yield
  jal x0, absorb_queue

/* Waits until the whole queue has been absorbed. */
routine finish_absorbing, hashing
  serve_hashes
  bne fill, queue_end, finish_absorbing
  stop_stream
  ret

.section .bss.nonce_word
buffer nonce_word, WORD_BYTES
.hidden nonce_word
