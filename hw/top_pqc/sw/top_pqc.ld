/* The host writes both memories before reset, as a debugger would, so nothing is copied or zeroed. */

MEMORY {
  ram (rwx) : ORIGIN = 0x10000000, LENGTH = 128K
  flash (rx) : ORIGIN = 0x20000000, LENGTH = 1M
}

ENTRY(_start)

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text .text.*)
  } > flash

  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > flash

  /* At the bottom, so that an overflow traps rather than overwrites. */
  .stack (NOLOAD) : {
    _stack_start = .;
    . += 16K;
    _stack_end = .;
  } > ram

  .data : { *(.data .data.* .sdata .sdata.*) } > ram
  .bss (NOLOAD) : { *(.bss .bss.* .sbss .sbss.*) } > ram

  /DISCARD/ : { *(.eh_frame) }
}
