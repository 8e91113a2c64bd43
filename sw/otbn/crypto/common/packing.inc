/**
 * Packs and unpacks coefficients in time order.
 * Needs bitstream.inc, lanes.inc, GROUP_WORDS and LANE_BITS.
 *
 * In time order, 64 consecutive coefficients fill a group of GROUP_WORDS registers, with lanes of
 * LANE_BITS: lane i of register j holds coefficient GROUP_WORDS * i + j. Bit strings turn into that
 * order by one `split` for each bit of the lane's number, two instructions a register each. Narrow
 * fields share a lane on the way, so that fewer registers take part.
 */

.equ LANE_LEVELS, 5 - LANE_BITS / 16  /* log2 of the number of lanes */

/* Sets .La and .Lb to a pair of the 2^order vectors. Levels take the bits of their number in turn. */
.macro pair_at_level first, step, order, level, pair
  .set .Lstride, 1 << ((\level) % \order)
  .set .La, \first + \step * (\pair + \pair / .Lstride * .Lstride)
  .set .Lb, .La + \step * .Lstride
.endm

/* Sets .La to the vector that holds a bit string. The turns that the levels take rotate it. */
.macro vector_of_string first, step, order, string
  .set .La, \string
  .if \order > 0
    .set .La, \string << (LANE_LEVELS % \order)
    .set .La, (.La + (.La >> \order)) % (1 << \order)
  .endif
  .set .La, \first + \step * .La
.endm

.macro split_level size, level, first, step, order, bits
  .if \level >= 0
    .for .Lpair, (1 << \order) / 2
      pair_at_level \first, \step, \order, \level, .Lpair
      split \size, w[.La], w[.Lb], ((\bits) << \level)
    .endr
  .endif
.endm

.macro join_level size, level, first, step, order, bits
  .if \level >= 0
    .set .Loffset, 0
    .if \level > 0
      .set .Loffset, (LANE_BITS - (\bits)) << (\level - 1)
    .endif
    .for .Lpair, (1 << \order) / 2
      pair_at_level \first, \step, \order, \level, .Lpair
      join \size, (LANE_BITS << \level), w[.La], w[.Lb], ((\bits) << \level), .Loffset
    .endr
  .endif
.endm

/**
 * Takes fields of `bits` bits into the 2^order vectors w[first], w[first + step] and so on: the
 * first field to the first vector's lane 0, the second to the next vector's. Leaves junk above.
 * A single vector must be filled by its fields.
 */
.macro unpack_vectors first, step, order, bits, source
  .for .Lstring, 1 << \order
    vector_of_string \first, \step, \order, .Lstring
    take w[.La], ((\bits) << LANE_LEVELS), \source
  .endr
  split_level 2Q, (LANE_LEVELS - 1), \first, \step, \order, \bits
  split_level 4D, (LANE_LEVELS - 2), \first, \step, \order, \bits
  split_level 8S, (LANE_LEVELS - 3), \first, \step, \order, \bits
  split_level 16H, (LANE_LEVELS - 4), \first, \step, \order, \bits
.endm

/* The reverse. It ignores junk above the fields, and clobbers the vectors. */
.macro pack_vectors first, step, order, bits, sink
  join_level 16H, (LANE_LEVELS - 4), \first, \step, \order, \bits
  join_level 8S, (LANE_LEVELS - 3), \first, \step, \order, \bits
  join_level 4D, (LANE_LEVELS - 2), \first, \step, \order, \bits
  join_level 2Q, (LANE_LEVELS - 1), \first, \step, \order, \bits
  .for .Lstring, 1 << \order
    vector_of_string \first, \step, \order, .Lstring
    .if \order > 0
      shift_down w[.La], w[.La], (LANE_BITS - (\bits)) << (LANE_LEVELS - 1)
    .endif
    put w[.La], ((\bits) << LANE_LEVELS), \sink
  .endr
.endm

/* Sets .Lshared to the number of d-bit fields that share a lane, and .Lorder to suit. */
.macro plan_group d
  .set .Lshared, 1
  .set .Lorder, GROUP_WORDS / 4 + 1
  .irp shared, 2, 4, 8
    .if \shared * \d == LANE_BITS || (\shared * \d < LANE_BITS && \shared < GROUP_WORDS)
      .set .Lshared, \shared
      .set .Lorder, .Lorder - 1
    .endif
  .endr
.endm

/* Takes 64 fields of d bits into the group from w[first] up. Leaves junk above them. */
.macro unpack_group first, d, source
  plan_group \d
  unpack_vectors (\first), .Lshared, .Lorder, (.Lshared * \d), \source
  .for .Lmember, GROUP_WORDS
    .if .Lmember % .Lshared
      shift_down w[\first+.Lmember], w[\first+.Lmember-1], \d
    .endif
  .endr
.endm

/* The reverse. It clobbers the group. Fields of up to half a lane must have zeros above them. */
.macro pack_group first, d, sink
  plan_group \d
  .for .Lmember, GROUP_WORDS
    .set .Lplace, .Lmember % .Lshared
    .set .La, \first + .Lmember - .Lplace
    .if .Lplace * \d % 8
      shift_up scratch_a, w[.La+.Lplace], .Lplace * \d
      bn.or    w[.La], w[.La], scratch_a
    .elseif .Lplace
      bn.or w[.La], w[.La], w[.La + .Lplace] << .Lplace * \d
    .endif
  .endr
  pack_vectors (\first), .Lshared, .Lorder, (.Lshared * \d), \sink
.endm
