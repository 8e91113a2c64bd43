/* The parts of transform.inc that a COMPACT build holds only once. */

.include "lattice.inc"
.include "transform.inc"

no_slices

share multiply_half
share next_half
share store_upper_half

/* Each of these is a slice of its own. */
.if COMPACT
  .irp slice, forward_half, backward_half, last_layer
    routine shared_\slice
      \slice
      serve_hashes_and_return
  .endr
.endif
