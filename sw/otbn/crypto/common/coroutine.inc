/**
 * Switches between two coroutines: an algorithm's arithmetic, and its hashes, which keep the one
 * Keccak core at work. The includer names the register next_hash_step, where the hashes go on.
 */

/* In the arithmetic: runs the hashes until they yield. */
.macro serve_hashes
  .pushgroup hashing
  jalr x1, next_hash_step, 0
  .popgroup
.endm

/* Ends a kernel: the hashes yield to its caller. */
.macro serve_hashes_and_return
  jalr x0, next_hash_step, 0
.endm

/* In the hashes: goes back to the arithmetic. */
.macro yield
  .pushgroup hashing
  jalr next_hash_step, x1, 0
  .popgroup
.endm
