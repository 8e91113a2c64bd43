/* What each of ML-KEM's algorithms includes. The build chooses the hash layer and the kernels. */

.include "sw/otbn/crypto/common/program.inc"
.include "hash.inc"
.include "sw/otbn/crypto/mlkem/params.inc"
.include "kernels.inc"
.include "sw/otbn/crypto/mlkem/hashes.inc"

/* Adds up K products in the working polynomial: follows the product of that index. */
.macro sum_products index, partial_sum
  .if \index > 0
    call poly_add, \partial_sum
  .endif
  .if \index < K - 1
    call poly_store, \partial_sum
  .endif
.endm

/* Decodes t_hat from ek while H(ek) absorbs it. With a label, makes the modulus check too. */
.macro decode_ek if_unreduced
  hash_start SHA3_256, EK_BYTES
  .for i, K
    call decode_12_and_hash, ek + i * ENCODED_BYTES
    .if i == K - 1
      hash_absorb rho
    .endif
    call poly_store, t_hat + i * POLY_BYTES
    .ifnb \if_unreduced
      call poly_is_reduced
      beq  a0, x0, \if_unreduced
    .endif
  .endr
.endm
