/**
 * The stream: a coroutine that keeps KMAC busy while the kernels compute.
 *
 * KMAC starts a permutation only when the block before has been read, so someone must read every
 * 102 cycles. Kernels therefore serve it after each slice of their work. The stream then moves one
 * block, which takes it about 23 cycles, and yields. It samples items, each a matrix entry or the
 * bytes of a mask, into a ring of slots from which next_item takes them; or it absorbs a queue.
 *
 * It owns x17..x31 and w24..w30, and clobbers t0. While it runs, nothing else may use KMAC.
 */

.equ next_hash_step, x18
.equ fill, x19        /* The next address that it writes, or absorbs. */
.equ queue_end, x20   /* How far it may absorb. */
.equ ready, x21       /* The number of items that are complete and not yet taken. */

.include "sw/otbn/crypto/common/coroutine.inc"

/* Abandons what the stream was doing. */
.macro stop_stream
  la next_hash_step, idle_stream
.endm

/* Waits for the next item, and counts it as taken. */
.macro await_item
  .pushgroup hashing
  bne  ready, x0, .Lthere\@
.Lwait\@:
  serve_hashes
  beq  ready, x0, .Lwait\@
.Lthere\@:
  addi ready, ready, -1
  .popgroup
.endm
