/* See common/measure.inc. The sum's lower half passes through the registers. */

.include "lattice.inc"
.include "transform.inc"
.include "sw/otbn/crypto/common/measure.inc"

begin_benchmark
part upper_half_of_sum, first + HALF_BYTES, HALF_BYTES
no_slices

describe ntt, ntt
  operand second, 32, NATURAL_ORDER
  operand first, 32, NATURAL_ORDER

describe intt, measure_intt
  operand first, 32, NATURAL_ORDER
  operand first, 32, NATURAL_ORDER
routine measure_intt, arithmetic
  load_half 0, a0
  load_bias 0
  jal x0, inverse_ntt_of_sum

describe basemul, measure_basemul
  operand first, 32, NATURAL_ORDER
  operand second, 32, NATURAL_ORDER
  operand first, 32, NATURAL_ORDER
routine measure_basemul, arithmetic
  call multiply
  store_half -POLY_BYTES, a0
  ret
