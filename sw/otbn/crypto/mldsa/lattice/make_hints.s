/* MakeHint and HintBitPack: FIPS 204, Algorithms 39 and 20. */

.include "lattice.inc"
.include "bounds.inc"

.equ r, w0
.equ term, w1
.equ map, w2
.equ saved_map, w3
.equ margin, w4
.equ MASKS, 5
.equ minus_steps, w16

/* Leaves the number of ones in the low nine bits of `map`. w[MASKS + n] has runs of 2^n ones. */
.macro count_ones
  bn.not    term, zeros
  bn.shv.8S w[MASKS + 4], term >> 16
  .irp level, 3, 2, 1, 0
    bn.shv.8S term, w[MASKS + \level + 1] << (1 << \level)
    bn.xor    w[MASKS + \level], term, w[MASKS + \level + 1]
  .endr
  .for level, 4
    bn.shv.8S  term, map >> (1 << level)
    bn.and     term, term, w[MASKS + level]
    bn.and     map, map, w[MASKS + level]
    bn.addv.8S map, map, term
  .endr
  .irp distance, 128, 64, 32, 16
    bn.add map, map, map >> \distance
  .endr
.endm

/**
 * Writes the map of hints at a0, for the result of subtract_cs2_and_check at a1 and c t0 at a2, and
 * returns their number in a1. Checks that the norm of c t0 is below gamma2.
 *
 * If so, adding c t0 changes HighBits by at most 1 modulo M, which is even. The parity of the split
 * form shows that.
 */
routine make_hints, rounding
  start_range_check (Q-GAMMA2+1), (2*GAMMA2-1)
  constant32 margin, SPLIT_MARGIN
  constant32 minus_steps, Q - M
  loopi POLY_WORDS
    bn.ld       r, 0(a1++)
    bn.addvm.8S r, r, margin
    bn.ld       term, 0(a2++)
    .if TAU << (D - 1) >= GAMMA2  /* Otherwise no t0 can fail. */
      check_range overflow, term
    .endif
    bn.macvq.8S term, r, term, minus_steps
    bn.xor      term, term, r
    bn.packv.8S map, term, map >> 8, 1
  endloop
  bn.mov saved_map, map
  count_ones
  bn.sd map, 0(a0)
  lw    a1, 0(a0)
  andi  a1, a1, 0x1ff
  bn.sd saved_map, 0(a0)
  finish_range_check
  ret

/* Lists those of sixteen indices whose bits in that group of the map are clear. */
.macro list_group group
  bn.unpackv.16H candidates, map, map >> 16 * \group, 1
  bn.shv.16H     candidates, candidates << 15
  bn.or          candidates, candidates, indices
  bn.keep.16H    tail, candidates, (next++)
  bn.addv.16H    indices, indices, sixteens
.endm

/**
 * Encodes the K maps at a1, which hold at most omega hints, at a0. Zeros fill the last wide word.
 * It works in the polynomial at a2. Not constant time: these are the hints of a signature.
 */
routine pack_hints, packing
  .equ indices, w1
  .equ first_indices, w3
  .equ sixteens, w4
  .equ candidates, w6
  .equ tail, w7
  .equ list, a2
  .equ next, a3
  .equ total, t1

  /* First a list of the indices, with 16 bits for each. The totals go straight to their bytes. */
  constant256 first_indices, 0x3000200010000, 0x7000600050004, 0xb000a00090008, 0xf000e000d000c
  constant16 sixteens, 16
  addi next, list, 0
  .for word, HINT_WORDS
    bn.sd zeros, word * WORD_BYTES(a0)
    bn.sd zeros, 2 * word * WORD_BYTES(list)
    bn.sd zeros, (2 * word + 1) * WORD_BYTES(list)
  .endr
  .for row, K
    jal  x1, .Llist_indices
    slli total, total, 8 * ((OMEGA + row) % 4)
    lw   t0, (OMEGA + row) & -4(a0)
    or   t0, t0, total
    sw   t0, (OMEGA + row) & -4(a0)
  .endr
  bn.not      candidates, zeros
  bn.keep.16H tail, candidates, (next)

  .for word, HINT_WORDS
    .irp half, r, term
      bn.ld \half, 0(list++)
      bn.or \half, \half, \half >> 8
    .endr
    bn.unzip.16H r, term
    bn.ld term, 0(a0)
    bn.or r, r, term
    bn.sd r, 0(a0++)
  .endr
  ret

.Llist_indices:
  bn.ld  map, 0(a1++)
  bn.not map, map
  bn.mov indices, first_indices
  .if COMPACT
    loopi 16
      list_group 0
      bn.rshi map, zeros, map >> 16
    endloop
  .else
    .for group, 16
      list_group group
    .endr
  .endif
  sub  total, next, list
  srli total, total, 1
  ret
