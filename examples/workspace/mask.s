/* message ^= key, over 32 bytes. */
.section .text.start
  la     x2, message
  la     x3, key
  li     x4, 1
  bn.lid x0, 0(x2)
  bn.lid x4, 0(x3)
  bn.xor w0, w0, w1
  bn.sid x0, 0(x2)
  ecall

.data
.balign 32
.globl key, message
key:
  .zero 32
.size key, 32
message:
  .zero 32
.size message, 32
