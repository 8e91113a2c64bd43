/* The parts of transform.inc that a COMPACT build holds only once. */

.include "lattice.inc"
.include "transform.inc"

no_slices

share multiply_half
share next_half
share store_upper_half

/* The same for a part that is long enough to be a slice of its own. */
.macro share_slice name
  .if COMPACT
    routine shared_\name, arithmetic
      \name
      serve_hashes_and_return
  .endif
.endm

share_slice forward_half
share_slice backward_half
share_slice last_layer
