/* The test's generator supplies the operand. */
.section .text.start
  la   x3, operand
  lw   x2, 0(x3)
  jal  x1, increment
  ecall
