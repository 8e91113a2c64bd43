/* Butterflies in OpenTitan's vector instructions. Each multiply draws on URND. */

.section .text.start
  li      x2, 8380417
  csrrw   x0, mod0, x2
  li      x2, 4236238847  /* -1/q mod 2^32 */
  csrrw   x0, mod1, x2
  la      x2, operands
  li      x3, 1
  li      x4, 2
  bn.lid  x4, 64(x2)
  bn.xor  w31, w31, w31
  loopi   1000
    bn.lid       x0, 0(x2)
    bn.lid       x3, 32(x2)
    bn.mulvml.8S w3, w1, w2, 5
    bn.addvm.8S  w3, w3, w31
    bn.subvm.8S  w1, w0, w3
    bn.addvm.8S  w0, w0, w3
    bn.sid       x0, 0(x2)
    bn.sid       x3, 32(x2)
  endloop
  ecall

.bss
.balign 32
operands:
  .zero 96
.size operands, 96
