/* An app that no program calls. */
.section .text.start
  li x2, 0x7a5c3000
  ecall
