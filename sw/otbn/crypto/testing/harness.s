/* Calls the kernel whose address is in tp. harness.py sets the registers and buffers. */

.include "sw/otbn/crypto/common/program.inc"

begin
  call init_kernels
  bn.wsrr w16, mod
  store_to w16, initial_mod
  bn.wsrr w16, urnd  /* Junk again. */
  la   a0, first
  la   a1, second
  la   a2, third
  jalr x1, tp, 0
  la   t0, result
  sw   a0, 0(t0)
  ecall

/* The fake hash layer reaches these from x0, so they come first in DMEM. */
.section .data.start
.globl next_squeezed, next_absorbed
next_squeezed:
  .word stream
next_absorbed:
  .word absorbed

/* Keeps the linker from dropping these routines. */
.macro under_test names:vararg
  .data
  .globl kept\@
kept\@:
  .word \names
.endm

.bss
buffer initial_mod, WORD_BYTES
buffer result, 4
.irp name, first, third, stream, absorbed
  buffer \name, 8192
.endr
buffer second, 56 * 1024  /* ML-DSA's largest matrix. */
