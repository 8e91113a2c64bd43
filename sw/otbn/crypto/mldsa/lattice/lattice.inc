/* What each file of kernels includes. */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

.equ HALF_WORDS, POLY_WORDS / 2
.equ HALF_BYTES, POLY_BYTES / 2

/**
 * The stream is on time after a slice of about 70 cycles. After a shorter one the kernel waits,
 * which ML-DSA-44 can least afford: it has the most arithmetic for each permutation.
 */
.if K == 4
  .equ SLICE, 85
.else
  .equ SLICE, 75
.endif

/**
 * Cuts a kernel of straight-line code into equal slices of at most `longest` cycles. `cycles` is
 * about its whole length, of which `spent` lie before this line, the way from the last kernel
 * included. Each `pace` serves the stream if it is time, and so does the kernel at its end.
 * It cannot count across the loading of a constant.
 */
.macro slices cycles, spent=0, longest=SLICE
  .set .Lcuts_left, ((\cycles) - 1) / \longest
  .set .Lslice, (\cycles) / (.Lcuts_left + 1)
  .set .Ldue, . + 4 * (.Lslice - (\spent))
.endm

.macro no_slices
  .set .Lcuts_left, 0
.endm

.macro pace
  .if .Lcuts_left
    .if . - .Ldue >= 0
      serve_hashes
      .set .Lcuts_left, .Lcuts_left - 1
      .set .Ldue, .Ldue + 4 * (.Lslice + 1)
    .endif
  .endif
.endm

/* A kernel's own buffer. An app that does not use the kernel does not pay for it. */
.macro private_buffer name, size
  .section .scratchpad.\name, "aw", @nobits
  buffer \name, \size
  .hidden \name
.endm

/* Gives each byte of `source` a lane, in w0, w2, w1 and w3. `mask` holds 255 in each. */
.macro spread_bytes source, mask
  bn.and w0, \mask, \source
  bn.and w2, \mask, \source >> 8
  bn.and w1, \mask, \source >> 16
  bn.and w3, \mask, \source >> 24
  bn.zip.8S w0, w1
  bn.zip.8S w2, w3
  bn.zip.8S w0, w2
  bn.zip.8S w1, w3
.endm

.include "fields.inc"
