// The image that secure_boot.c checks: a greeting, padded to the size of a small application.

#include "hw/top_pqc/sw/top_pqc.h"

  .section .text.image, "ax"
  .option norelax
  .balign 4
  .globl image, image_end, application
image:
application:
  lla a1, greeting
  li a2, TOP_PQC_HOST_CONSOLE_REG_OFFSET
1:
  lbu a0, (a1)
  beqz a0, 2f
  sw a0, (a2)
  addi a1, a1, 1
  j 1b
2:
  ret

greeting:
  .string "Hello from the application.\n"
  .org 16 * 1024, 0xff
image_end:
  .size image, . - image
