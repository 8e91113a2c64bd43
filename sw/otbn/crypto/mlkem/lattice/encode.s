/* ByteEncode and ByteDecode of keys, with 12 bits: FIPS 203, Algorithms 5 and 6. */

.include "lattice.inc"

/* The list of hashes absorbs by itself, so _and_hash asks nothing of these kernels. */

/* Encodes the working polynomial, in paired order, at a0. It is lost. */
alias encode_12_and_hash, encode_12
routine encode_12, packing
  .for word, POLY_WORDS
    .if word % 2 == 0
      bn.zip.16H w[word], w[word + 1]
    .endif
    encode_vector w[word], word, 12
  .endr
  ret

/* Decodes the working polynomial, in paired order, from a0. Coefficients are not reduced. */
routine decode_12_and_hash, packing
  .for word, POLY_WORDS
    decode_vector w[word], word, 12
    .if word % 2
      bn.unzip.16H w[word - 1], w[word]
    .endif
  .endr
  ret
