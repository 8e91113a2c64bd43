/* Layers of an NTT on w0..w15, for either lane width. Needs a `transpose`, such as lanes.inc's. */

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

/* These two take the instructions or macros that do the arithmetic. */

.macro define_forward multiply, add, subtract
  /* (a, b) = (a + zeta b, a - zeta b), then transposed if there is a size. */
  .macro forward a, b, size
    \multiply lower, \b, zetas
    .ifb \size
      \subtract \b, \a, lower
      \add      \a, \a, lower
    .else
      \add      upper, \a, lower
      \subtract lower, \a, lower
      transpose \size, \a, \b, upper, lower
    .endif
  .endm
.endm

.macro define_backward multiply, add, subtract
  /* Transposed if there is a size, then (a, lower) = (a + b, a - b). */
  .macro sum_and_difference a, b, size
    .ifb \size
      \subtract lower, \a, \b
      \add      \a, \a, \b
    .else
      transpose \size, upper, lower, \a, \b
      \add      \a, upper, lower
      \subtract lower, upper, lower
    .endif
  .endm

  /* Undoes `forward`, but for a factor of 2. `zetas` holds the inverses. */
  .macro backward a, b, size
    sum_and_difference \a, \b, \size
    \multiply \b, lower, zetas
  .endm
.endm

/* For a machine whose modular instructions give reduced results. */
.macro define_butterflies type
  define_forward  bn.mulvm.\type, bn.addvm.\type, bn.subvm.\type
  define_backward bn.mulvm.\type, bn.addvm.\type, bn.subvm.\type

  /* `backward` times a constant: lane 0 of `zetas` holds that, and lane 1 that over zeta. */
  .macro backward_and_scale a, b, size
    sum_and_difference \a, \b, \size
    bn.mulvm.l.\type \a, \a, zetas, 0
    bn.mulvm.l.\type \b, lower, zetas, 1
  .endm
.endm
