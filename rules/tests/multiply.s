.section .text.start
  bn.xor      w0, w0, w0
  bn.addi     w1, w0, 7
  bn.mulv.8S  w2, w1, w1
  ecall
