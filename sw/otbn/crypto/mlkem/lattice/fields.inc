/* Polynomials as strings of bits, sixteen fields at a time. Take these vectors in order. */

.equ READER, BLOCK  /* And the next: the words being read. */
.equ waiting, w20   /* At its top, the bits that do not fill a word yet. */

.set .Lreader_spoilt, 0

/* Loads what a vector needs from `pointer`. It starts at bit .Lshift of w[.Lhigh], w[.Llow]. */
.macro locate_vector number, bits, pointer
  .set .Lshift, 16 * (\bits) * (\number) % 256
  .set .Llow, READER + (\bits) * (\number) / 16 % 2
  .set .Lhigh, READER + ((\bits) * ((\number) + 1) - 1) / 16 % 2
  .if .Lshift && .Lreader_spoilt
    bn.ld w[.Llow], -WORD_BYTES(\pointer)
  .endif
  .set .Lreader_spoilt, 0
  .if .Lshift == 0 || .Lhigh != .Llow
    bn.ld w[.Lhigh], 0(\pointer++)
  .endif
.endm

/* From the noise that is next in its queue. */
.macro noise_vector result, number, eta
  .pushgroup sampling
  locate_vector (\number), (2 * \eta), next_noise
  bn.cbd \result, w[.Lhigh], w[.Llow] >> .Lshift, \eta
  .popgroup
.endm

/* From a0. */
.macro decode_vector result, number, bits
  .pushgroup packing
  locate_vector (\number), (\bits), a0
  bn.unpackv.16H \result, w[.Lhigh], w[.Llow] >> .Lshift, \bits
  .popgroup
.endm

/* To a0. */
.macro encode_vector source, number, bits
  .set .Lwaiting, 16 * (\bits) * (\number) % 256
  .if .Lwaiting + 16 * (\bits) >= 256
    bn.packv.16H spare, \source, waiting >> 256 - .Lwaiting, \bits
    bn.sd spare, 0(a0++)
  .endif
  .if .Lwaiting + 16 * (\bits) != 256
    bn.packv.16H waiting, \source, waiting >> 16 * (\bits), \bits
  .endif
.endm
