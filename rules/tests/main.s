/* result = x2 = operand + 2 STEP + OFFSET + BIAS. Each name reaches this file in its own way. */
.include "step.inc"
.include "rules/tests/bias.inc"

.section .text.start
  la   x3, operand
  lw   x2, 0(x3)
  jal  x1, add_twice
  addi x2, x2, OFFSET + BIAS
  la   x3, result
  sw   x2, 0(x3)
  ecall

.data
.balign 4
operand:
  .word 0x11223300
result:
  .zero 4
.size result, 4
