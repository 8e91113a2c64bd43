/**
 * The benchmark app of a kernel set that has only these routines, all from memory to memory:
 *
 *   init_kernels    comes first
 *   ntt             transforms the polynomial at a1 into that at a0, which may be the same
 *   inverse_ntt     transforms the polynomial at a0 back, in place, and multiplies it by R_MOD_Q
 *   multiply_ntts   multiplies those at a0 and a1 into that at a2, and divides by R_MOD_Q
 *
 * They may clobber w0..w30, and take constant time.
 */

.include "sw/otbn/crypto/common/measure.inc"

.macro benchmark_transforms time_order, transformed_order, signed=0
  begin_benchmark

  describe ntt, ntt
    operand second, LANE_BITS, \time_order, \signed
    operand first, LANE_BITS, \transformed_order, \signed

  describe intt, inverse_ntt, times=R_MOD_Q
    operand first, LANE_BITS, \transformed_order, \signed
    operand first, LANE_BITS, \time_order, \signed

  describe basemul, multiply_ntts, over=R_MOD_Q
    .irp address, first, second, result
      operand \address, LANE_BITS, \transformed_order, \signed
    .endr
.endm
