/* SampleInBall. */

.include "vector.inc"

.equ SCALED_ONE, (1 << (32 - 8)) % Q
.equ ONE_FOR_T1, 1

.include "sw/otbn/crypto/mldsa/portable/sample_challenge.inc"
