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

/* The mirror image: the fields end their elements, and junk comes below. */
.macro spread_from_top size, register, bits
  shift_up      scratch_a, \register, \bits
  bn.trn2.\size \register, scratch_a, \register
.endm

/**
 * Spreads three words of a stream over the four vectors from w[first] up, so that each lane gets
 * a field of three quarters of LANE_BITS. The words pass through w[stream] and w[stream + 1].
 *
 * Half of each vector can be used where it lies in its word, if the second and fourth vector keep
 * their fields at the top of the lanes. So they do; the others have them at the bottom.
 */
.macro spread_three_words first, stream, source
  \source    (\stream)
  shift_down scratch_a, w[\stream], 96
  bn.trn1.2Q w[\first], w[\stream], scratch_a
  \source    (\stream + 1)
  bn.rshi    scratch_a, w[\stream + 1], w[\stream] >> 160
  bn.trn1.2Q w[\first + 1], scratch_a, w[\stream + 1]
  \source    (\stream)
  bn.rshi    scratch_a, w[\stream], w[\stream + 1] >> 96
  bn.trn2.2Q w[\first + 2], w[\stream + 1], scratch_a
  shift_up   scratch_a, w[\stream], 96
  bn.trn2.2Q w[\first + 3], scratch_a, w[\stream]
  .irp pair, 0, 2
    spread          4D, w[\first+\pair], 48
    spread_from_top 4D, w[\first+\pair+1], 48
    spread          8S, w[\first+\pair], 24
    spread_from_top 8S, w[\first+\pair+1], 24
    .if LANE_BITS == 16
      spread          16H, w[\first+\pair], 12
      spread_from_top 16H, w[\first+\pair+1], 12
    .endif
  .endr
.endm

/**
 * Deletes the lowest lane that has a bit in `flags`, by moving the lanes below it up, and clears
 * that bit. A flag must lie above the bits that the lanes of `vector` use.
 */
.macro delete_first_flagged vector, flags
  bn.subi scratch_a, \flags, 1
  bn.and  \flags, \flags, scratch_a
  bn.xor  scratch_b, \vector, \vector << LANE_BITS
  bn.and  scratch_b, scratch_b, scratch_a
  bn.xor  \vector, \vector, scratch_b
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
