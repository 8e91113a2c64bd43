/**
 * HighBits is the split form x modulo M. If that is no power of 2, let s = -(x + 1) / M mod q. Then
 * M s + x = q HighBits + q - 1, and q is 1 modulo 2^13.
 */

.equ two_gamma2, w18
.equ steps, w19

.macro load_high_bits_constants
  .if M != 16
    constant32 two_gamma2, 2 * GAMMA2
    constant32 steps, M
  .endif
.endm

/* Leaves junk above the W1_BITS. */
.macro high_bits x, temporary
  .pushgroup rounding
  .if M != 16
    bn.macvq.8S    \temporary, two_gamma2, \x, two_gamma2
    bn.mulvq.lo.8S \temporary, \temporary, steps
    bn.addv.8S     \x, \x, \temporary
  .endif
  .popgroup
.endm
