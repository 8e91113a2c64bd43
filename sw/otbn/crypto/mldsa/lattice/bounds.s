/* The checks on z and r0. */

.include "lattice.inc"
.include "bounds.inc"

.equ value, w0
.equ term, w1
.equ pending, w2
.equ word, w3
.equ low_bits, w4
.equ bias, w5
.equ steps, w16
.equ next_z, a2

/* So many vectors of z fill whole words. */
.if Z_BITS == 20
  .equ Z_PERIOD, 8
.else
  .equ Z_PERIOD, 16
.endif

/* The field of a coefficient is gamma1 less its value. */
.macro start_z_check
  start_range_check (BETA+1), (2*(GAMMA1-BETA)-1)
.endm

.macro start_reading_z
  readers_share 22
  reader next_fields, a0, Z_BITS, 23
.endm

/* Checks that the norm of z, encoded at a0, is below gamma1 - beta. */
routine z_is_short, reduction
  start_z_check
  start_reading_z
  loopi 2
    .rept POLY_WORDS / 2
      next_fields value
      check_range value, value
    .endr
    serve_hashes
    nop
  endloop
  finish_range_check
  ret

/* The rest take the result of multiply_pair at a1, and use its low or its high part. */

.macro next_term part
  bn.ld term, 0(a1++)
  .ifc \part, low
    bn.and term, term, low_bits
  .else
    bn.shv.8S term, term >> SECRET_SHIFT
  .endif
.endm

.macro load_low_bits part
  .ifc \part, low
    bn.not    low_bits, zeros
    bn.shv.8S low_bits, low_bits >> 32 - SECRET_SHIFT
  .endif
.endm

.irp part, low, high
  /* Adds c s1 to y, encoded at a0, and checks the same. */
  routine add_\part\()_cs1_and_check, arithmetic
    call prepare_for_cs1
    load_low_bits \part
    start_reading_z
    loopi POLY_WORDS / Z_PERIOD
      serve_hashes
      .for index, Z_PERIOD
        next_term   \part
        next_fields value
        bn.addv.8S  value, value, bias
        bn.subvm.8S value, value, term
        check_range term, value
        put_fields  value, Z_BITS, index, pending, word, to_memory, next_z
      .endr
    endloop
    finish_range_check
    ret

  /**
   * Subtracts c s2 from the split form at a0, and checks that LowBits is below gamma2 - beta. It
   * leaves the result SPLIT_MARGIN too low, which make_hints allows for.
   */
  routine subtract_\part\()_cs2_and_check, arithmetic
    call prepare_for_cs2
    load_low_bits \part
    loopi POLY_WORDS
      next_term   \part
      bn.ld       value, 0(a0)
      bn.macvq.8S value, value, term, steps
      check_range value, value
      bn.sd       value, 0(a0++)
    endloop
    finish_range_check
    ret
.endr

/* The parts share their constants, for which DMEM has little room. */
routine prepare_for_cs1, reduction
  start_z_check
  constant32 bias, PRODUCT_BIAS
  addi next_z, a0, 0
  ret

routine prepare_for_cs2, reduction
  start_range_check (M*PRODUCT_BIAS+SPLIT_MARGIN), (Q-1+M-2*SPLIT_MARGIN)
  constant32 steps, M
  ret
