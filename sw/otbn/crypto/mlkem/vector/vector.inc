/* What each file of kernels includes. */

.include "sw/otbn/crypto/common/program.inc"
.include "sw/otbn/crypto/common/bitstream.inc"
.include "sw/otbn/crypto/common/lanes.inc"
.include "hash.inc"
.include "kernels.inc"

/* Takes sixteen 12-bit numbers from a stream, one to a lane. `low_12` holds 0xfff in each. */
.macro take_12_bit_vector vector, low_12, source
  take   \vector, 16 * 12, \source
  spread 2Q, \vector, 8 * 12
  spread 4D, \vector, 4 * 12
  spread 8S, \vector, 2 * 12
  spread 16H, \vector, 12
  bn.and \vector, \vector, \low_12
.endm
