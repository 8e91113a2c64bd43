/* Layers of an NTT on w0..w15, for either lane width. Needs lanes.inc. */

.equ zetas, w16
.equ upper, w17
.equ lower, w18
.equ next_zetas, t0

/**
 * Expands `butterfly a, b, size` for each pair of registers that lie `stride` apart. The pairs
 * share the next `vectors` words of twiddle factors at next_zetas evenly.
 */
.macro layer butterfly, stride, vectors, size
  .for .Lpair, 8
    .if .Lpair % (8 / \vectors) == 0
      load zetas, 0(next_zetas++)
    .endif
    .set .La, .Lpair + .Lpair / \stride * \stride
    \butterfly w[.La], w[.La+\stride], \size
  .endr
.endm

.macro define_butterflies type
  /* (a, b) = (a + zeta b, a - zeta b), then transposed if there is a size. */
  .macro forward a, b, size
    bn.mulvm.\type lower, \b, zetas
    .ifb \size
      bn.subvm.\type \b, \a, lower
      bn.addvm.\type \a, \a, lower
    .else
      bn.addvm.\type upper, \a, lower
      bn.subvm.\type lower, \a, lower
      transpose \size, \a, \b, upper, lower
    .endif
  .endm

  /* Transposed if there is a size, then (a, lower) = (a + b, a - b). */
  .macro sum_and_difference a, b, size
    .ifb \size
      bn.subvm.\type lower, \a, \b
      bn.addvm.\type \a, \a, \b
    .else
      transpose \size, upper, lower, \a, \b
      bn.addvm.\type \a, upper, lower
      bn.subvm.\type lower, upper, lower
    .endif
  .endm

  /* Undoes `forward`, but for a factor of 2. `zetas` holds the inverses. */
  .macro backward a, b, size
    sum_and_difference \a, \b, \size
    bn.mulvm.\type \b, lower, zetas
  .endm

  /* The same times a constant: lane 0 of `zetas` holds that, and lane 1 that over zeta. */
  .macro backward_and_scale a, b, size
    sum_and_difference \a, \b, \size
    bn.mulvm.l.\type \a, \a, zetas, 0
    bn.mulvm.l.\type \b, lower, zetas, 1
  .endm
.endm
