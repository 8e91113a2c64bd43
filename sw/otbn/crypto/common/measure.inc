/**
 * The frame of a kernel set's benchmark.inc, which lets `otbn bench --kernels` call, time and check
 * any of ntt, intt and basemul, from memory to memory.
 *
 * The app calls the routine that the host names in `kernel`, with `first` in a0, `second` in a1 and
 * `result` in a2. A run that names none shows what to subtract.
 */

/* The bits of a coefficient's index that make up its position in memory, the highest first. */
.equ NATURAL_ORDER, 0x76543210

/**
 * Describes a kernel for the host: it gives the standard's result, times one number and over
 * another. An `operand` line for each input follows, and then one for the result.
 */
.macro describe name, routine, times=1, over=1
  .data
  .globl kernel_\name
kernel_\name:
  .word \routine, \times, \over
.endm

/* A polynomial, with so many bits for each coefficient. A result need not be reduced.
   A signed input is centred on zero. */
.macro operand address, bits, order, signed=0
  .word \address
  .2byte \bits, \signed
  .word \order
.endm

/* Starts the app. If the kernels serve hashes, `hashes` names the register, and they find none. */
.macro begin_benchmark hashes
  begin
  call init_kernels
  .ifnb \hashes
    la \hashes, no_hashes
  .endif
  la  a0, first
  la  a1, second
  la  a2, result
  la  t0, kernel
  lw  t0, 0(t0)
  beq t0, x0, 1f
  jalr x1, t0, 0
1:
  ecall

  routine no_hashes, hashing
    ret

  .bss
  buffer kernel, 4
  buffer first, POLY_BYTES
  buffer second, POLY_BYTES
  buffer result, POLY_BYTES
.endm
