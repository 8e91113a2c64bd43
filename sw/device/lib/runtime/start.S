// Ibex takes exceptions at the start of flash and interrupt n at 4n, and begins at 0x80.

  .section .vectors, "ax"
  .option push
  .option norvc
  .option norelax
  j exception
  .rept 31
  j ibex_interrupt
  .endr
  .option pop

  .globl _start
_start:
  la sp, _stack_end
  call main
  tail host_exit

// The old stack may be what has trapped.
exception:
  la sp, _stack_end
  tail ibex_exception
