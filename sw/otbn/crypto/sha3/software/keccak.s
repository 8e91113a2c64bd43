/**
 * Keccak-f[1600] (FIPS 202, section 3) in classic instructions.
 *
 * A plane takes two registers: one holds its lanes x = 0..3, and the other its fifth lane, with junk
 * above. So theta and chi work on four lanes at a time, and rho and pi are funnel shifts alone.
 */

.include "sw/otbn/crypto/common/program.inc"
.include "sw/otbn/crypto/common/bitstream.inc"
.include "sw/otbn/crypto/sha3/software/keccak.inc"

.equ ROUNDS, 24

/* Numbers of wide registers: four spare ones, then three groups with one for each y. */
.equ SPARE,  KECCAK_FIRST_REGISTER
.equ PLANES, SPARE + 4
.equ FIFTHS, PLANES + 5
.equ MOVED,  FIFTHS + 5  /* The planes between pi and chi; free at other times. */

.equ lowest_bits, w30
.equ next_constant, t0

.macro parity result, first
  bn.xor \result, w[\first], w[\first + 1]
  .irp y, 2, 3, 4
    bn.xor \result, \result, w[\first + \y]
  .endr
.endm

/* Adds D[x] = C[x - 1] + (C[x + 1] rotated by 1) to each lane, C being the columns' parities. */
.macro theta
  .equ c, w[MOVED]
  .equ c4, w[MOVED + 1]
  .equ d, w[MOVED + 2]
  .equ d4, w[MOVED + 3]
  .equ term, w[MOVED + 4]
  parity c, PLANES
  parity c4, FIFTHS

  /* C[1..4] shifted up by 1 as a whole; then each lane gets its own top bit back. */
  bn.rshi d, c4, c >> 63
  bn.rshi term, c4, c >> 127
  bn.xor  term, term, d
  bn.and  term, term, lowest_bits
  bn.xor  d, d, term
  bn.rshi term, c4, c >> 64
  bn.rshi term, c, term >> 192  /* C[4], C[0..2] */
  bn.xor  d, d, term

  bn.rshi d4, c, c >> 64
  bn.rshi d4, c, d4 >> 255
  bn.xor  d4, d4, c >> 192

  .for .Ly, 5
    bn.xor w[PLANES + .Ly], w[PLANES + .Ly], d
    bn.xor w[FIFTHS + .Ly], w[FIFTHS + .Ly], d4
  .endr
.endm

/* Sets .Lrotation to rho's offset for a lane (Algorithm 2). */
.macro find_rotation x, y
  .set .Lrotation, 0
  .set .Lwalk_x, 1
  .set .Lwalk_y, 0
  .for .Lstep, 24
    .if .Lwalk_x == \x && .Lwalk_y == \y
      .set .Lrotation, (.Lstep + 1) * (.Lstep + 2) / 2 % 64
    .endif
    .set .Lnext_y, (2 * .Lwalk_x + 3 * .Lwalk_y) % 5
    .set .Lwalk_x, .Lwalk_y
    .set .Lwalk_y, .Lnext_y
  .endr
.endm

/**
 * Rotates the lanes of plane y, and appends each to the plane where pi sends it. Its place there is
 * y, so the planes fill in order. Their fifth lanes go straight to FIFTHS.
 *
 * Window k is the plane's four lanes from x = k on, cyclically. A lane is at the bottom of one window
 * and at the top of another, and a funnel shift across those two rotates it. The windows take the
 * registers below the plane's own, which are spare or spent.
 */
.macro rho_and_pi y
  .set .Lwindows, PLANES + \y
  bn.rshi w[.Lwindows - 1], w[FIFTHS + \y], w[.Lwindows] >> 64
  .irp k, 2, 3, 4
    bn.rshi w[.Lwindows - \k], w[.Lwindows - (\k - 2)], w[.Lwindows - (\k - 1)] >> 64
  .endr
  .for .Lx, 5
    find_rotation .Lx, \y
    .set .Lto, (2 * .Lx + 3 * \y) % 5
    .equ at_bottom, w[.Lwindows - .Lx]
    .equ at_top, w[.Lwindows - (.Lx + 2) % 5]
    .if \y == 0
      bn.rshi w[MOVED + .Lto], at_bottom, at_top >> 64 - .Lrotation
    .elseif \y == 4
      bn.rshi w[FIFTHS + .Lto], at_bottom, at_top >> 256 - .Lrotation
    .else
      bn.rshi w[FIFTHS + \y], at_bottom, at_top >> 256 - .Lrotation
      bn.rshi w[MOVED + .Lto], w[FIFTHS + \y], w[MOVED + .Lto] >> 64
    .endif
  .endr
.endm

/* A[x] = B[x] + (not B[x + 1] and B[x + 2]). For the fifth lane, both terms are complemented. */
.macro chi y
  .equ plane, w[PLANES + \y]
  .equ fifth, w[FIFTHS + \y]
  .equ from_0, w[MOVED + \y]
  .equ from_1, w[SPARE]
  .equ from_2, w[SPARE + 1]
  .equ not_from_1, w[SPARE + 2]
  bn.rshi from_1, fifth, from_0 >> 64
  bn.rshi from_2, from_0, from_1 >> 64
  bn.not  not_from_1, from_1
  bn.and  plane, not_from_1, from_2
  bn.xor  plane, plane, from_0
  bn.or   fifth, from_0, not_from_1
  bn.xor  fifth, fifth, not_from_1 >> 192
.endm

.macro iota
  load   w[MOVED], 0(next_constant++)
  bn.xor w[PLANES], w[PLANES], w[MOVED]
.endm

/**
 * Permutes the 200 bytes at a0, and zeroes the rest of their last wide word.
 *
 * Clobbers a0, t0, gp, FG0 and the registers that keccak.inc names. Constant time.
 */
routine keccak_f1600, hashing
  constant64 lowest_bits, 1
  read_bits MOVED
  .for .Ly, 5
    take w[PLANES + .Ly], 256, from_memory
    take w[FIFTHS + .Ly], 64, from_memory
  .endr

  la next_constant, round_constants
  loopi ROUNDS
    theta
    .for .Ly, 5
      rho_and_pi .Ly
    .endr
    .for .Ly, 5
      chi .Ly
    .endr
    iota
  endloop

  addi a0, a0, -STATE_WORDS * WORD_BYTES
  write_bits MOVED
  .for .Ly, 5
    put w[PLANES + .Ly], 256, to_memory
    put w[FIFTHS + .Ly], 64, to_memory
  .endr
  put zeros, 192, to_memory
  ret

/* A wide word each. Bit 2^j - 1 is the next output of the shift register of Algorithm 5. */
.previous
round_constants:
.set .Lregister, 1
.rept ROUNDS
  .set .Lconstant, 0
  .for .Lj, 7
    .set .Lconstant, .Lconstant | ((.Lregister & 1) << ((1 << .Lj) - 1))
    .set .Lregister, (.Lregister << 1) ^ ((.Lregister >> 7) * 0x171)
  .endr
  .quad .Lconstant, 0, 0, 0
.endr
