/**
 * Ciphertexts and messages: Compress with ByteEncode, and ByteDecode with Decompress (FIPS 203,
 * section 4.2.1). The working polynomial is in natural order.
 *
 * No instruction gives a product's upper half. So each division subtracts the remainder first,
 * which makes it exact, and then multiplies by an inverse.
 */

.include "lattice.inc"

.equ scale, w16
.equ half, w17
.equ inverse, w18
.equ offset, w19

.equ Q_INVERSE, 769        /* Modulo 2^12. */
.equ INVERSE_OF_4096, 2704  /* Modulo q. */
.if Q * Q_INVERSE % 4096 != 1 || 4096 * INVERSE_OF_4096 % Q != 1
  .error "wrong inverse"
.endif

/**
 * With h = (q - 1) / 2, Compress(x) is the quotient of 2^d x + h by q. Modulo 2^d that is
 *
 *   (r - h) / q,   where r = (h - 2^d x) mod q.
 *
 * As h = 13 * 2^7 and q = 1 + 13 * 2^8, it is simply r for d up to 7.
 */
.macro compress d, serve_at=-1
  constant16 scale, Q - (1 << \d)
  constant16 half, (Q - 1) / 2
  .if \d > 7
    constant16 inverse, Q_INVERSE
  .endif
  .for word, POLY_WORDS
    serve_hashes_if (word == \serve_at)
    bn.macvq.16H w[word], half, w[word], scale
    .if \d > 7
      bn.subv.16H     w[word], w[word], half
      bn.mulvq.lo.16H w[word], w[word], inverse
    .endif
    encode_vector w[word], word, \d
  .endr
  ret
.endm

/**
 * Decompress(y) is the quotient of 2^(12 - d) q y + 2^11 by 2^12. Modulo q that is
 *
 *   1 / 2 - r / 2^12,   where r is the remainder: the 12 bits that a multiplier reads.
 */
.macro decompress d, subtracting, serve_at
  constant16 scale, (Q << (12 - \d)) % 4096
  constant16 offset, 1 << 11
  constant16 half, (Q + 1) / 2
  constant16 inverse, Q - INVERSE_OF_4096
  .for word, POLY_WORDS
    serve_hashes_if (word == \serve_at)
    decode_vector   spare, word, \d
    bn.mulvq.lo.16H spare, spare, scale
    bn.addv.16H     spare, spare, offset
    .if \subtracting
      bn.macvq.16H spare, half, spare, inverse
      bn.subvm.16H w[word], spare, w[word]
    .else
      bn.macvq.16H w[word], half, spare, inverse
    .endif
  .endr
  ret
.endm

/* These compress the working polynomial, which is lost, and encode it at a0. */
routine compress_u, packing
  compress DU, serve_at=2
routine compress_v, packing
  compress DV
routine extract_message, packing
  compress 1

/* Decodes it from a0 and decompresses it. */
routine decompress_u_and_hash, packing
  decompress DU, subtracting=0, serve_at=8

/* The same for v, less what the working polynomial was. */
routine subtract_from_v_and_hash, packing
  decompress DV, subtracting=1, serve_at=3

/* Adds (q + 1) / 2 to each coefficient of the working polynomial whose bit at a0 is set. */
routine add_message, packing
  constant16 half, (Q + 1) / 2
  .for word, POLY_WORDS
    serve_hashes_if (word == 4)
    decode_vector spare, word, 1
    bn.macvq.16H  w[word], w[word], spare, half
  .endr
  ret
