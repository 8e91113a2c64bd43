# The SoC's address space, in the format of util/reggen. All but the host's registers are where Earl
# Grey has them. ../sw/top_pqc.ld repeats the two memories.

- {name: ram, offset: 0x10000000, words: 0x8000, doc: Data and the stack.}
- {name: flash, offset: 0x20000000, words: 0x40000, doc: Code and constants. Read-only.}

- name: host_console
  offset: 0x40000000
  doc: Write a character to print it.

- name: host_exit
  offset: 0x40000004
  doc: Write the program's exit status to end it.

- name: host_trap
  offset: 0x40000008
  doc: Write the address of an instruction that has trapped to end the program.

- name: host_yield
  offset: 0x4000000c
  doc: Any write lets the host work on the memories before the program goes on.

- {name: kmac, offset: 0x41120000, words: 0x400, doc: KMAC's registers and windows.}
- {name: otbn, offset: 0x41130000, doc: OTBN's registers. The configuration places its windows.}
