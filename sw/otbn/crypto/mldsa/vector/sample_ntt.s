/* RejNTTPoly. */

.include "vector.inc"

.equ CANDIDATES, 16
.equ STREAM, 20

.macro store_candidates
  loopi POLY_WORDS / 4
    spread_three_words CANDIDATES, STREAM, from_hash
    .for vector, 4
      bn.and w[CANDIDATES + vector], low_23, w[CANDIDATES + vector] >> 8 * (vector % 2)
      flag_rejects w[CANDIDATES+vector]
      bn.sid x[CANDIDATES + vector], 0(next_word++)
    .endr
  endloop
.endm

.include "sw/otbn/crypto/mldsa/portable/sample_ntt.inc"
