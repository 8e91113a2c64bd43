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
