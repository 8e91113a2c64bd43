/* What each file of kernels includes. */

.include "sw/otbn/crypto/mldsa/mldsa.inc"
.include "sw/otbn/crypto/common/bitstream.inc"
.include "sw/otbn/crypto/common/lanes.inc"
.include "sw/otbn/crypto/common/packing.inc"

.equ HALF_BYTES, POLY_BYTES / 2

/* Sets .Lnatural to the offset, in its half of the polynomial, of the word that w[number] holds. */
.macro natural_offset number
  .set .Lnatural, WORD_BYTES * (2 * (\number % 8) + \number / 8)
.endm

/* For the portable kernels. */
.macro add_lanes result, a, b
  bn.addv.8S \result, \a, \b
.endm

.macro sub_lanes result, a, b
  bn.subv.8S \result, \a, \b
.endm

.macro lanes_down result, source, bits
  bn.shv.8S \result, \source >> \bits
.endm

.macro lanes_up result, source, bits
  bn.shv.8S \result, \source << \bits
.endm
