/**
 * The parts of the NTT and its inverse: FIPS 204, Algorithms 41 and 42. They `pace` themselves.
 *
 * With c7..c0 the bits of an index, the layer on c7 separates two halves, each of which fits in
 * w0..w15. A layer works on a bit of the register's number. A zip then moves that bit into the
 * lanes and the highest lane bit out; doing so early makes few vectors of twiddle factors suffice.
 *
 *   forward   register      lane                backward   register      lane
 *   c6, zip   c6 c5 c4 c3   c2 c1 c0            unzip      c6 c5 c4 c3   c2 c1 c0
 *   c5, zip   c2 c5 c4 c3   c1 c0 c6            c0, unzip  c6 c5 c4 c0   c3 c2 c1
 *   c4, zip   c2 c1 c4 c3   c0 c6 c5            c1, unzip  c6 c5 c4 c1   c0 c3 c2
 *   c3        c2 c1 c0 c3   c6 c5 c4            c2, unzip  c6 c5 c4 c2   c1 c0 c3
 *   c2, zip   c2 c1 c0 c3   c6 c5 c4            c3 to c6   c6 c5 c4 c3   c2 c1 c0
 *   c1, zip   c6 c1 c0 c3   c5 c4 c2
 *   c0, zip   c6 c5 c0 c3   c4 c2 c1
 *
 * The inverse has the same butterflies: it is a cyclic transform by decimation in time, whose last
 * layer also divides coefficient i by 256 zeta^i.
 */

.equ zetas, w16
.equ factor, w17
.equ addend, w18
.equ next_zetas, t1

/* Names as `partner` a temporary register from the other bank than w[number]. */
.macro choose_partner number
  .equ partner, w[21 - ((\number) + (\number) / 2 + (\number) / 4 + (\number) / 8) % 2]
.endm

.macro plain x, y
  bn.bfly.8S \x, \y, zetas
.endm

.macro zipped x, y
  bn.bfly.zip.8S \x, \y, zetas
.endm

.macro unzipped x, y
  bn.bfly.unzip.8S \x, \y, zetas
.endm

/* Butterflies on the registers `stride` apart. The bits `chosen_by` select their factors. */
.macro layer stride, chosen_by, butterfly=plain
  .for .Lchoice, 16
    .if (.Lchoice & (\chosen_by)) == .Lchoice
      bn.ld zetas, 0(next_zetas++)
      .for .La, 16
        .if (.La & (\chosen_by | \stride)) == .Lchoice
          \butterfly w[.La], w[.La+\stride]
          pace
        .endif
      .endr
    .endif
  .endr
.endm

.macro load_half offset, pointer
  .for .Lword, HALF_WORDS
    bn.ld w[.Lword], \offset + WORD_BYTES * .Lword(\pointer)
    pace
  .endr
.endm

.macro store_half offset, pointer
  .for .Lword, HALF_WORDS
    bn.sd w[.Lword], \offset + WORD_BYTES * .Lword(\pointer)
    pace
  .endr
.endm

/* Exchanges the lower half of the polynomial at a0, in the registers, for the upper. */
.macro next_half
  store_half 0, a0
  load_half HALF_BYTES, a0
.endm

.macro store_upper_half
  store_half HALF_BYTES, a0
.endm

/**
 * The layer on c7, of the words that `source result, unused` gives in turn. Leaves the lower half
 * in w0..w15, and the upper in that of the polynomial at a0; or the two `swapped`.
 */
.macro first_layer source, swapped=0
  la    next_zetas, forward_zetas
  bn.ld zetas, 0(next_zetas++)
  .if \swapped
    bn.subvm.8S zetas, zeros, zetas
  .endif
  .for .Lword, HALF_WORDS
    choose_partner 0
    \source w[.Lword], partner
    pace
  .endr
  .for .Lword, HALF_WORDS
    choose_partner (.Lword ^ 1)
    .equ unused, partner
    choose_partner .Lword
    \source partner, unused
    pace
    bn.bfly.8S w[.Lword], partner, zetas
    bn.sd      partner, HALF_BYTES + WORD_BYTES * .Lword(a0)
    pace
  .endr
.endm

.equ HALF_ZETAS_BYTES, 18 * WORD_BYTES

.macro forward_half
  layer 8, 0, zipped
  layer 4, 0, zipped
  layer 2, 0, zipped
  layer 1, 0
  layer 8, 1, zipped
  layer 4, 9, zipped
  layer 2, 13, zipped
.endm

/* Multiplies w0..w15 with the half at a1, and steps a1 past it. */
.macro multiply_half
  .for .Lword, HALF_WORDS
    bn.ld       zetas, 0(a1++)
    bn.mulvq.8S w[.Lword], w[.Lword], zetas
    pace
  .endr
.endm

/* Both halves have the same factors. */
.macro backward_half
  .for .Lpair, 8
    bn.unzip.8S w[2 * .Lpair], w[2 * .Lpair + 1]
    pace
  .endr
  .rept 3
    layer 1, 0, unzipped
  .endr
  layer 1, 0
  layer 2, 1
  layer 4, 3
  layer 8, 7
.endm

.equ lower_bias, w22
.equ upper_bias, w23
.equ MINUS_128TH_POWER, 3572223  /* Of zeta: a square root of -1. */

/* Makes last_layer add `bias` to each coefficient. */
.macro load_bias bias
  .if \bias
    constant32 lower_bias, (\bias)
    constant32 upper_bias, (\bias) * (Q + 1 - MINUS_128TH_POWER) % Q
  .else
    bn.mov lower_bias, zeros
    bn.mov upper_bias, zeros
  .endif
.endm

/**
 * Joins the lower half of the polynomial at a0 and the upper in w0..w15 into that polynomial.
 * `also number` sees each word of the lower half in `partner`, and that of the upper in w[number].
 */
.macro last_layer also
  bn.ld factor, 0(next_zetas++)
  .for .Lword, HALF_WORDS
    choose_partner .Lword
    bn.ld       partner, WORD_BYTES * .Lword(a0)
    bn.ld       zetas, 0(next_zetas++)
    bn.macvq.8S partner, lower_bias, partner, zetas
    bn.ld       zetas, 0(next_zetas++)
    pace
    bn.bfly.8S  partner, w[.Lword], zetas
    bn.macvq.8S w[.Lword], upper_bias, w[.Lword], factor
    bn.sd       partner, WORD_BYTES * .Lword(a0)
    bn.sd       w[.Lword], HALF_BYTES + WORD_BYTES * .Lword(a0)
    .ifnb \also
      \also .Lword
    .endif
    pace
  .endr
.endm
