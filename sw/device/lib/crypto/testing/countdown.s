/* A stranger's app. It sets `sum` to `count` + `addend`, slowly, and faults if `count` is 0. */

.section .text.start
  la   x5, count
  lw   x2, 0(x5)
  la   x5, addend
  lw   x3, 0(x5)
  loop x2, 1
    addi x3, x3, 1
  la   x5, sum
  sw   x3, 0(x5)
  ecall

.data
.globl addend
addend:
  .word 1000

.bss
.globl count, sum
count:
  .zero 4
sum:
  .zero 4
