/* What each of ML-KEM's algorithms includes. The build chooses the hash layer and the kernels. */

.include "sw/otbn/crypto/common/program.inc"
.include "hash.inc"
.include "sw/otbn/crypto/mlkem/params.inc"
.include "sw/otbn/crypto/mlkem/hashes.inc"
.include "kernels.inc"
