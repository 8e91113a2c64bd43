/* What each file of kernels includes. */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

.equ HALF_WORDS, POLY_WORDS / 2
.equ HALF_BYTES, POLY_BYTES / 2

/* The stream is on time after slices of this many cycles. Shorter ones make the kernel wait. */
.equ SLICE, 78
.equ UNBROKEN, 1000  /* Longer than any kernel. */

/**
 * Cuts straight-line code into slices: from here on, a `pace` yields once `cycles` instructions
 * have passed since the last yield, of which `spent` lie before this line. It cannot count across
 * the loading of a constant.
 */
.macro slices cycles, spent=0
  .set .Lslice, \cycles
  .set .Lslice_start, . - 4 * (\spent)
.endm

.macro pace
  .if . - .Lslice_start >= 4 * .Lslice
    yield
    .set .Lslice_start, .
  .endif
.endm

/* Runs `body` for each word of a polynomial, and yields after each of `count` equal slices. */
.macro in_slices count, body, argument
  .for .Lnumber, \count
    loopi (POLY_WORDS + .Lnumber) / \count
      \body \argument
    endloop
    yield
  .endr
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
