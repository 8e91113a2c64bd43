/* Squeezes SHAKE128 from OpenTitan's KMAC interface, polling for each word. */

.section .text.start
  li      x2, 0x2e0011
  csrrw   x0, kmac_cfg, x2
  li      x2, 1  /* START */
  csrrw   x0, kmac_ctrl, x2
  li      x2, 4  /* PROCESS */
  csrrw   x0, kmac_ctrl, x2
  loopi   1000
poll:
    csrrs   x2, kmac_status, x0
    andi    x2, x2, 2
    beq     x2, x0, poll
    bn.wsrr w0, kmac_data_s0
    bn.wsrr w1, kmac_data_s1
    bn.xor  w0, w0, w1
  endloop
  ecall
