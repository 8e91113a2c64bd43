/* sum = operand + ADDEND. Then `peeked` gets two parts of the sideloaded key, and a value of RND,
   unless the operand is 0. */
.section .text.start
  la   x2, operand
  lw   x3, 0(x2)
  la   x2, addend
  lw   x4, 0(x2)
  add  x4, x3, x4
  la   x2, sum
  sw   x4, 0(x2)
  bne  x3, x0, peek
  ecall
peek:
  la   x2, peeked
  bn.wsrr w0, KEY_S0_L
  bn.sid x0, 0(x2++)
  bn.wsrr w0, KEY_S1_H
  bn.sid x0, 0(x2++)
  bn.wsrr w0, RND
  bn.sid x0, 0(x2++)
  ecall

.data
.globl addend
addend:
  .word ADDEND

.bss
.balign 32
.globl peeked, operand, sum
peeked:
  .zero 96
operand:
  .zero 4
sum:
  .zero 4
