/* Squeezes SHAKE128 into DMEM for ever, to show that memory does not grow with a run's length. */

.section .text.start
  li      x2, KMAC_SHAKE128
  csrrw   x0, kmac_cfg, x2
again:
  bn.wsrr w0, kmac_digest
  bn.sid  x0, 0(x0)
  jal     x0, again
