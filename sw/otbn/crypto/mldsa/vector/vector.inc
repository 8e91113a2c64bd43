/* What each file of kernels includes. */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

.equ LANE_BITS, 32
.equ GROUP_WORDS, 8

.include "sw/otbn/crypto/common/bitstream.inc"
.include "sw/otbn/crypto/common/lanes.inc"
.include "sw/otbn/crypto/common/packing.inc"

/* In time order, the four groups start in consecutive words, and their members lie this far apart. */
.equ GROUPS, POLY_WORDS / GROUP_WORDS
.equ MEMBER_BYTES, GROUPS * WORD_BYTES

.equ HALF_BYTES, POLY_BYTES / 2

/* Sets .Lnatural to the offset, in its half of the polynomial, of the word that w[number] holds. */
.macro natural_offset number
  .set .Lnatural, WORD_BYTES * (2 * (\number % 8) + \number / 8)
.endm

/* address = where a coefficient of the polynomial at `poly` lies in time order. Clobbers `index`. */
.macro coefficient_address address, poly, index
  slli \address, \index, 7
  srli \index, \index, 1
  or   \address, \address, \index
  andi \address, \address, POLY_BYTES - 4
  add  \address, \address, \poly
.endm
