title: OpenTitan's KMAC interface
doc: |
  A program gives commands and polls; no access stalls. Data is in two shares, whose XOR is the
  value. [opentitan.md](opentitan.md#the-kmac-interface) has the steps and their timing.

csrs:
  kmac_status:
    number: 0x7db
    doc: >-
      Bit 0 READY, 1 RSP_VALID, 2 RSP_ERROR, 3 CTRL_ERROR, 4 MSG_WRITE_ERROR. Writing 1 clears an
      error
  kmac_ctrl: {number: 0x7dc, doc: "Bit 0 START, 1 SEND, 2 PROCESS, 3 DONE, 4 CLOSE; reads 0"}
  kmac_cfg:
    number: 0x7dd
    doc: >-
      Bit 0 EN_XOF; 3..1 the strength 128, 224, 256, 384 or 512; 5..4 the mode SHA-3, SHAKE, cSHAKE
      or KMAC; 21..16 the complement of 5..0
  kmac_strb: {number: 0x7de, doc: "A run of ones from bit 0, one for each byte to send"}

wsrs:
  kmac_data_s0: {number: 8, doc: "Share 0 of the 32 bytes to send, and of 8 bytes of output"}
  kmac_data_s1: {number: 9, doc: Share 1 of the same}
