/**
 * The NTT and its inverse for OpenTitan's vector instructions, for either scheme: see transforms.inc
 * and halves.inc. The scheme supplies its layers, BIAS, and these macros:
 *
 *   multiply           a product by twiddle factors, for operands that hold the bias
 *   multiply_reduced   the same from [0, q) to [0, q)
 *
 * Forwards, nothing is reduced but the products. The first layer adds BIAS, a multiple of q that
 * every later coefficient inherits, so that no difference is negative.
 *
 * Backwards, the scale is folded into the first twiddle factor that a coefficient meets. After three
 * layers only two words of each half have met none, and need a product of their own.
 */

.include "sw/otbn/crypto/common/lanes.inc"
.include "sw/otbn/crypto/common/butterflies.inc"
.include "sw/otbn/crypto/common/halves.inc"

.equ HALF_BYTES, POLY_BYTES / 2

define_forward  multiply, bn.addv.8S, bn.subv.8S
define_backward multiply_reduced, bn.addvm.8S, bn.subvm.8S

/* Ends the three layers that have a vector of factors for each butterfly. */
.macro scale_the_rest first, second
  load zetas, 0(next_zetas++)
  multiply_reduced \first, \first, zetas
  multiply_reduced \second, \second, zetas
.endm

/* Undoes the layers on c4 to c6, which the schemes have in common. */
.macro undo_exchanging_layers
  layer backward, 8, 1, 8S
  layer backward, 8, 1, 4D
  layer backward, 8, 1, 2Q
.endm

.macro define_simd_transforms
  define_transforms first_butterfly=forward_with_bias, undo_layers=backward_scaling_layers

  routine inverse_ntt, arithmetic
    move_half bn.lid, a0
    addi a1, a0, HALF_BYTES
    call undo_halves
    undo_first_layer backward, 0

  .section .scratchpad
  buffer waiting_half, HALF_BYTES
.endm
