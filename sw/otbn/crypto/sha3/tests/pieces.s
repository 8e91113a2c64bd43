/* Hashes with the routines of sha3.s. Each list holds addresses and lengths, up to a length of -1. */

.include "sw/otbn/crypto/common/program.inc"
.include "hash.inc"

.macro for_each_piece name, list
  la s0, \list
1:
  lw   a0, 0(s0)
  lw   a1, 4(s0)
  srli t0, a1, 31
  bne  t0, x0, 2f
  call \name
  addi s0, s0, 8
  jal  x0, 1b
2:
.endm

begin
  la   t0, function
  lw   a0, 0(t0)
  call sha3_start
  for_each_piece sha3_absorb, inputs
  call sha3_finish
  for_each_piece sha3_squeeze, outputs
  ecall

/* What stands here serves the constant-time test. */
.data
function:
  .word SHAKE256
inputs:
  .word message + 3, 5, message + 9, 400, 0, -1
  .zero 1024
outputs:
  .word output, 7, output + WORD_BYTES, 2, output + 2 * WORD_BYTES, 600, 0, -1
  .zero 1024
buffer message, 20 * 1024

.bss
buffer output, 8192
