/* SampleInBall, times the constants that the algorithms need. */

.include "vector.inc"
.include "sw/otbn/crypto/mldsa/portable/sample_challenge.inc"

routine sample_scaled_challenge
  challenge_times (1 << (32 - 8)) % Q

/* Times -2^d. */
routine sample_challenge_for_t1
  challenge_times Q - (1 << D)
