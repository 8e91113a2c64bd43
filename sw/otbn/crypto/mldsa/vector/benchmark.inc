/* See common/measure.inc. */

.include "vector.inc"
.include "sw/otbn/crypto/common/measure.inc"

.equ R_MOD_Q, (1 << 32) % Q

begin_benchmark

describe ntt, ntt
  operand second, 32, TIME_ORDER
  operand first, 32, NATURAL_ORDER

describe intt, inverse_ntt, times=R_MOD_Q
  operand first, 32, NATURAL_ORDER
  operand first, 32, TIME_ORDER

/* The lower half of the sum goes just below the upper. */
describe basemul, measure_basemul, over=R_MOD_Q
  operand first, 32, NATURAL_ORDER
  operand second, 32, NATURAL_ORDER
  operand waiting_half, 32, NATURAL_ORDER
routine measure_basemul, arithmetic
  call multiply
  la   a0, waiting_half
  li   t1, 0
  .for number, 16
    natural_offset number
    bn.sid t1++, .Lnatural(a0)
  .endr
  ret
