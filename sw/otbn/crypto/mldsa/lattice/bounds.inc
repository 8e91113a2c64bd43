/* Checks that values lie in a range modulo q. */

.equ range_start, w12
.equ range_excess, w13
.equ failures, w14
.equ overflow, w15
.equ in_range, a0

/* r0 passes if the split form lies this far from both ends of Z_q, the upper being q - 1 + M. */
.equ SPLIT_MARGIN, M * (BETA + 1)

/* Starts a check for the `count` values from `first` up. */
.macro start_range_check first, count
  constant32 range_start, (\first)
  constant32 range_excess, (1 << 31) - (\count)
  bn.mov failures, zeros
.endm

/* Leaves their distances from the first in `distances`. */
.macro check_range distances, values
  .pushgroup reduction
  bn.subvm.8S \distances, \values, range_start
  bn.addv.8S  overflow, \distances, range_excess
  bn.or       failures, failures, overflow
  .popgroup
.endm

/* a0 = 0 unless all were in range. */
.macro finish_range_check
  bn.shv.8S failures, failures >> 31
  bn.cmp    failures, zeros
  is_zero   in_range
  .declassify in_range, "Whether a polynomial fails a bound; not where, nor by how much."
.endm
