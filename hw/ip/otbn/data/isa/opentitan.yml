title: OpenTitan's changes to the core
doc: |
  URND comes from the Bivium generator. [opentitan.md](opentitan.md) describes the whole machine.

csrs:
  urnd_ctrl: {number: 0x7d9, reserved: true, doc: "Stops, starts and restores URND on the hardware"}
  urnd: {number: 0xfc1, doc: The low 32 bits of URND}
  urnd_status: {number: 0xfc2, reserved: true, doc: The state of that control}
  insn_cnt: {number: 0xfc3, doc: "Read-only: the instructions that retired before this one"}

wsrs:
  urnd: {number: 2, doc: 256 of the 389 bits that Bivium yields in each cycle}
  urnd_state: {number: 16, reserved: true, doc: Bivium's 177 bits of state on the hardware}

instructions:
  - syntax: wfi
    encoding: 000100000101 00000 000 00000 1110011
    doc: Pause until the host resumes the program, which in the simulator it does at once.
