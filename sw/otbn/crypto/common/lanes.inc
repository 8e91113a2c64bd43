/**
 * Moves fields between vector lanes and packed bits. These clobber w29 and w30.
 *
 * It helps to write a coefficient's index in binary, with some bits choosing the register and the
 * others the lane. A bn.trn1 and bn.trn2 of two registers then exchange the bit that tells those
 * registers apart with one bit of the lane: the highest for 2Q, the next for 4D, and so on.
 */

.equ scratch_a, w29
.equ scratch_b, w30

/* Exchanges a register bit with a lane bit, from registers a and b into two others. */
.macro transpose size, even, odd, a, b
  bn.trn1.\size \even, \a, \b
  bn.trn2.\size \odd, \a, \b
.endm

/* Shifts of a whole register by any number of bits. */
.macro shift_down result, source, bits
  bn.rshi \result, zeros, \source >> \bits
.endm

.macro shift_up result, source, bits
  bn.rshi \result, \source, zeros >> 256 - (\bits)
.endm

/**
 * Each double-sized element of `register` starts with two fields of `bits` bits. Gives each field
 * an element of its own, in order, with junk above it.
 */
.macro spread size, register, bits
  shift_down    scratch_a, \register, \bits
  bn.trn1.\size \register, \register, scratch_a
.endm

/* As `spread` for two registers, but the first fields of both end in a, and the second in b. */
.macro split size, a, b, bits
  shift_down    scratch_a, \a, \bits
  shift_down    scratch_b, \b, \bits
  bn.trn1.\size \a, \a, \b
  bn.trn1.\size \b, scratch_a, scratch_b
.endm

/**
 * Undoes `split`. The elements of a and b are `width` bits wide, with a field of `bits` bits at
 * `offset`. Those of a move to the top and those of b to the bottom, so that they meet with no
 * mask: the joined fields lie at `width` - `bits`.
 */
.macro join size, width, a, b, bits, offset
  shift_up scratch_a, \a, \width - (\bits) - (\offset)
  .if \offset
    shift_down \b, \b, \offset
  .endif
  transpose \size, \a, \b, scratch_a, \b
.endm
