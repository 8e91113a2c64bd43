/* What each file of kernels includes. */

.include "sw/otbn/crypto/mlkem/mlkem.inc"
.include "fields.inc"

/* A second name for a routine. */
.macro alias name, routine
  .globl \name
  .hidden \name
  .set \name, \routine
.endm

/* Serves the list of hashes in the middle of a `.for`. */
.macro serve_hashes_if condition
  .if \condition
    serve_hashes
    .set .Lreader_spoilt, 1
  .endif
.endm

.macro await_noise
  wait_while_equal next_noise, noise_end, serve_hashes
.endm
