/**
 * The frame of an NTT on 32 words of eight coefficients. Needs butterflies.inc.
 *
 * The layer on c7 separates two halves, each of which then fits in w0..w15 for all other layers. The
 * kernel set defines the buffer waiting_half and these macros:
 *
 *   locate_zetas direction   points next_zetas at the table for `forward` or `backward`
 *   forward_layers           all layers but the first, on one half
 *   natural_offset number    sets .Lnatural to where w[number] then belongs in its half
 *
 * In time order the word is c2 c1 c0 c7 c6, and the lane c5 c4 c3.
 */

.equ other, w19
.equ index, t1
.equ waiting, t2

/* Sets .Ltime to the offset of the word that w[number] holds, of the lower half in time order. */
.macro time_offset number
  .set .Ltime, WORD_BYTES * (4 * (\number % 8) + \number / 8)
.endm
.equ UPPER_TIME, 2 * WORD_BYTES

/* bn.lid or bn.sid of w0..w15, as half a transformed polynomial. */
.macro move_half instruction, address
  li index, 0
  .for number, 16
    natural_offset number
    \instruction index++, .Lnatural(\address)
  .endr
.endm

.macro define_transforms first_butterfly=forward, undo_layers=backward_layers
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
      bn.lid index++, .Ltime(a1)
      load other, .Ltime+UPPER_TIME(a1)
      \first_butterfly w[number], other
      store other, .Lnatural(waiting)
    .endr
    call transform_half
    move_half bn.lid, waiting
    addi a0, a0, HALF_BYTES
    call transform_half
    ret

  /* Undoes all layers but the first, of the lower half in w0..w15 and of the upper half at a1. */
  routine undo_halves, arithmetic
    locate_zetas backward
    la waiting, waiting_half
    call undo_half
    move_half bn.sid, waiting
    move_half bn.lid, a1
  undo_half:
    \undo_layers
    ret
.endm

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
