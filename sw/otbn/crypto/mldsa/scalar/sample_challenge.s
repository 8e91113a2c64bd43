/* SampleInBall, times the constants that the algorithms need. */

.include "scalar.inc"
.include "sw/otbn/crypto/mldsa/portable/sample_challenge.inc"

.equ OVER_SCALE, 335592
.if (((1 << 56) % Q) * OVER_SCALE + 1) % Q
  .error "wrong inverse"
.endif

routine sample_scaled_challenge
  challenge_times OVER_SCALE

/* Times -2^d. */
routine sample_challenge_for_t1
  challenge_times Q - (OVER_SCALE << D) % Q
