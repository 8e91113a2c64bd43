/* Returns, though nothing called it. */
.section .text.start
  ret
