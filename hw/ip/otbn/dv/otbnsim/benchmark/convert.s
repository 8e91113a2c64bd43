/* Turns Boolean shares from URND into arithmetic ones, on the masking accelerator. */

.section .text.start
  li      x2, 8380417
  csrrw   x0, mod0, x2
  li      x3, 33  /* B2A and START */
  loopi   1000
    bn.wsrr w0, urnd
    bn.wsrw mai_in0_s0, w0
    bn.wsrw mai_in0_s1, w0
    csrrw   x0, mai_ctrl, x3
poll:
    csrrs   x2, mai_status, x0
    andi    x2, x2, 1
    bne     x2, x0, poll
    bn.wsrr w0, mai_res_s0
    bn.wsrr w1, mai_res_s1
  endloop
  ecall
