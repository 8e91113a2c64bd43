/**
 * Ciphertexts: Compress with ByteEncode, and ByteDecode with Decompress (FIPS 203, section 4.2.1).
 * The working polynomial is in time order, so each group of four words is 64 d bits of the stream.
 */

.include "vector.inc"

.equ multiplier, w16
.equ half, w17
.equ q_inverse, w18
.equ low_bits, w18
.equ term, w19
.equ STREAM, 20

/**
 * Compress(x) is the quotient of 2^d x + (q - 1) / 2 by q, and there is no instruction for a
 * product's upper half. But with r the remainder, the division is exact, and modulo 2^d it is
 *
 *   ((q - 1) / 2 - r) / q.
 *
 * As q = 1 + 13 * 2^8, 1 / q is 2 - q modulo 2^16, and 1 modulo 2^8. Leaves junk above d bits.
 */
.macro compress_word x, d
  bn.mulvm.16H \x, \x, multiplier
  bn.addvm.16H \x, \x, half
  bn.subv.16H  \x, half, \x
  .if \d > 8
    bn.mulv.16H \x, \x, q_inverse
  .endif
.endm

.macro pack_group a, b, c, e, d
  join 16H, 16, \a, \b, \d, 0
  join 16H, 16, \c, \e, \d, 0
  join 8S, 32, \a, \c, 2 * \d, 16 - \d
  join 8S, 32, \b, \e, 2 * \d, 16 - \d
  join 4D, 64, \a, \b, 4 * \d, 32 - 2 * \d
  join 4D, 64, \c, \e, 4 * \d, 32 - 2 * \d
  join 2Q, 128, \a, \c, 8 * \d, 64 - 4 * \d
  join 2Q, 128, \b, \e, 8 * \d, 64 - 4 * \d
  .irp fields, \a, \b, \c, \e
    shift_down \fields, \fields, 128 - 8 * \d
    put \fields, 16 * \d, to_memory
  .endr
.endm

/* With four bits, a group's fields share their lanes. */
.macro pack_nibbles a, b, c, e
  bn.shv.16H term, \a << 12
  .irp nibble, \b, \c, \e
    bn.shv.16H term, term >> 4
    bn.shv.16H \nibble, \nibble << 12
    bn.or      term, term, \nibble
  .endr
  store term, 0(a0++)
.endm

.macro unpack_group a, b, c, e, d
  .irp fields, \a, \b, \c, \e
    take \fields, 16 * \d, from_memory_into_hash
  .endr
  split 2Q, \a, \c, 8 * \d
  split 2Q, \b, \e, 8 * \d
  split 4D, \a, \b, 4 * \d
  split 4D, \c, \e, 4 * \d
  split 8S, \a, \c, 2 * \d
  split 8S, \b, \e, 2 * \d
  split 16H, \a, \b, \d
  split 16H, \c, \e, \d
.endm

/**
 * Decompress(y) = (q y + 2^(d - 1)) >> d. To stay in 16 bits, the shift starts early on
 * q y = 13 * 2^8 y + y, by s = min(d, 8) bits. Ignores junk above d bits.
 */
.macro decompress_word y, d, s
  bn.and      \y, \y, low_bits
  bn.addv.16H term, \y, half
  bn.shv.16H  term, term >> \s
  bn.mulv.16H \y, \y, multiplier
  bn.addv.16H \y, \y, term
  .if \d > \s
    bn.shv.16H \y, \y >> \d - \s
  .endif
.endm

.irp d, 4, 5, 10, 11

/* Compresses the working polynomial, and encodes it at a0. Clobbers it. */
routine compress_\d
  constant16 multiplier, (R_MOD_Q << \d) % Q
  constant16 half, (Q - 1) / 2
  .if \d > 8
    constant16 q_inverse, 2 - Q
  .endif
  .for word, POLY_WORDS
    compress_word w[word], \d
  .endr
  write_bits STREAM
  .irp word, 0, 4, 8, 12
    .if \d == 4
      pack_nibbles w[\word], w[\word+1], w[\word+2], w[\word+3]
    .else
      pack_group w[\word], w[\word+1], w[\word+2], w[\word+3], \d
    .endif
  .endr
  ret

/* Decodes the working polynomial from a0 and decompresses it. The running hash absorbs the bytes. */
routine decompress_and_hash_\d
  .set EARLY_SHIFT, 8
  .if \d < 8
    .set EARLY_SHIFT, \d
  .endif
  constant16 multiplier, (Q - 1) >> EARLY_SHIFT
  constant16 half, 1 << (\d - 1)
  constant16 low_bits, (1 << \d) - 1
  read_bits STREAM
  .irp word, 0, 4, 8, 12
    .if \d == 4
      from_memory_into_hash STREAM
      .for nibble, 4
        bn.shv.16H w[\word + nibble], w[STREAM] >> 4 * nibble
      .endr
    .else
      unpack_group w[\word], w[\word+1], w[\word+2], w[\word+3], \d
    .endif
    .for member, 4
      decompress_word w[\word+member], \d, EARLY_SHIFT
    .endr
  .endr
  ret

.endr
