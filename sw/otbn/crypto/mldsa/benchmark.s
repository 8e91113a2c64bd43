/* The app of `otbn bench --kernels`. Each kernel set has its own: see common/measure.inc. */

.include "benchmark.inc"
