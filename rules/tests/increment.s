.include "step.inc"

.section .text.increment
.globl increment
increment:
  addi x2, x2, STEP
  ret

.section .text.unused
unused:
  ret
