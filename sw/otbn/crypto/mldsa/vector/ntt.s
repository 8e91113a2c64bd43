/**
 * The NTT and its inverse: FIPS 204, Algorithms 41 and 42.
 *
 * The layer on c7 separates two halves, each of which then fits in w0..w15 for all other layers.
 * Those are the dialect's.
 */

.include "vector.inc"
.include "sw/otbn/crypto/common/butterflies.inc"

define_butterflies 8S

.equ other, w19
.equ index, t1
.equ waiting, t2

/* Sets .Ltime to the offset of the word that w[number] holds, of the lower half in time order. */
.macro time_offset number
  .set .Ltime, MEMBER_BYTES * (\number % 8) + WORD_BYTES * (\number / 8)
.endm
.equ UPPER_TIME, 2 * WORD_BYTES

/* bn.lid or bn.sid of w0..w15, as half a polynomial in natural order. */
.macro move_half instruction, address
  li index, 0
  .for number, 16
    natural_offset number
    \instruction index++, .Lnatural(\address)
  .endr
.endm

routine transform_half, arithmetic
  forward_layers
  move_half bn.sid, a0
  ret

/* Transforms the polynomial at a1 into that at a0, which may be the same. */
routine ntt, arithmetic
  locate_zetas forward
  la   waiting, waiting_half
  load zetas, 0(next_zetas++)
  li   index, 0
  .for number, 16
    time_offset number
    natural_offset number
    bn.lid  index++, .Ltime(a1)
    load    other, .Ltime+UPPER_TIME(a1)
    forward w[number], other
    store   other, .Lnatural(waiting)
  .endr
  call transform_half
  move_half bn.lid, waiting
  addi a0, a0, HALF_BYTES
  call transform_half
  ret

/* Undoes layers 8 to 2 of the lower half in w0..w15 and of the upper half at a1. */
routine undo_halves, arithmetic
  locate_zetas backward
  la waiting, waiting_half
  call undo_half
  move_half bn.sid, waiting
  move_half bn.lid, a1
undo_half:
  backward_layers
  ret

.macro undo_first_layer butterfly, zetas_offset
  load zetas, \zetas_offset\()(next_zetas)
  li   index, 0
  .for number, 16
    time_offset number
    natural_offset number
    load       other, .Lnatural(waiting)
    \butterfly other, w[number]
    store      other, .Ltime(a0)
    bn.sid     index++, .Ltime+UPPER_TIME(a0)
  .endr
  ret
.endm

/* Transforms a result of multiply_by_matrix at a0 back, in place. */
routine inverse_ntt, arithmetic
  move_half bn.lid, a0
  addi a1, a0, HALF_BYTES
  jal  x0, 1f

/* Transforms the sum back, into the polynomial at a0. */
routine inverse_ntt_of_sum, arithmetic
  la a1, upper_half_of_sum
1:
  call undo_halves
  undo_first_layer backward_and_scale, 0

/* The same for products with a scaled factor. */
routine inverse_ntt_of_scaled_sum, arithmetic
  la   a1, upper_half_of_sum
  call undo_halves
  undo_first_layer backward, WORD_BYTES

.section .scratchpad
buffer waiting_half, HALF_BYTES
buffer upper_half_of_sum, HALF_BYTES
