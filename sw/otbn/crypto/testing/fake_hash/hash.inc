/* A hash layer for the kernels' tests: it squeezes words from s0, and absorbs words to s1. */

.macro hash_squeeze_word register
  load   w30, 0(s0++)
  bn.mov \register, w30
.endm

.macro hash_absorb_word register
  bn.mov w30, \register
  store  w30, 0(s1++)
.endm
