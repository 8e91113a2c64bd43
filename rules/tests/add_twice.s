.section .text.add_twice
.globl add_twice
add_twice:
  jal x1, increment
  jal x1, increment
  ret
