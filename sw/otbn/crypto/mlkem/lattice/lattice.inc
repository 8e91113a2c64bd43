/* What each file of kernels includes. */

.include "sw/otbn/crypto/mlkem/mlkem.inc"

/* A second name for a routine. */
.macro alias name, routine
  .globl \name
  .hidden \name
  .set \name, \routine
.endm

.set .Ljust_served, 0

/**
 * Vector `number` of a polynomial that is encoded at `pointer` with `bits` bits to a coefficient.
 * Take the vectors in order. The words pass through w23 and w24, unless one ends with the vector.
 */
.macro locate_vector number, bits, pointer
  .set .Lshift, 16 * (\bits) * (\number) % 256
  .set .Llow, (\bits) * (\number) / 16
  .set .Lhigh, ((\bits) * ((\number) + 1) - 1) / 16
  .if .Lshift && .Ljust_served
    bn.ld w[23 + .Llow % 2], -WORD_BYTES(\pointer)
  .endif
  .set .Ljust_served, 0
  .if .Lshift == 0 || .Lhigh > .Llow
    bn.ld w[23 + .Lhigh % 2], 0(\pointer++)
  .endif
  .set .Llow, 23 + .Llow % 2
  .set .Lhigh, 23 + .Lhigh % 2
.endm

.macro decode_vector result, number, bits
  locate_vector (\number), (\bits), a0
  bn.unpackv.16H \result, w[.Lhigh], w[.Llow] >> .Lshift, \bits
.endm

/* The reverse, to a0. Bits that do not fill a word yet wait at the top of w20. */
.macro encode_vector source, number, bits
  .set .Lwaiting, 16 * (\bits) * (\number) % 256
  .if .Lwaiting + 16 * (\bits) >= 256
    bn.packv.16H spare, \source, w20 >> 256 - .Lwaiting, \bits
    bn.sd spare, 0(a0++)
  .endif
  .if .Lwaiting + 16 * (\bits) != 256
    bn.packv.16H w20, \source, w20 >> 16 * (\bits), \bits
  .endif
.endm

/* Serves the list of hashes in the middle of a `.for`. */
.macro serve_hashes_if condition
  .if \condition
    serve_hashes
    .set .Ljust_served, 1
  .endif
.endm

/* Vector `number` of the noise that is next in its queue. */
.macro noise_vector result, number, eta
  locate_vector (\number), (2 * \eta), next_noise
  bn.cbd \result, w[.Lhigh], w[.Llow] >> .Lshift, \eta
.endm

.macro await_noise
  wait_while_equal next_noise, noise_end, serve_hashes
.endm
