title: The KMAC port
doc: |
  Registers through which a program hashes on the KMAC core. To hash L bytes:

  1. Write a function's constant plus `L << KMAC_LENGTH_SHIFT` to `kmac_cfg`. L is below 32,768.
     This abandons any hash in progress.
  2. Write `kmac_msg` ⌈L / 32⌉ times. Padding and the last permutation then start by themselves.
  3. Read `kmac_digest` once for every 32 bytes of output.
  4. Before `ecall`, write `KMAC_RELEASE` to `kmac_cfg`, so that the host can use the core again.

  A permutation takes 96 cycles. The program runs on during the one that yields the first output,
  but nothing is fetched ahead after that: a later read takes 4 cycles, or about 103 if it reaches
  into a new block. Back-to-back writes take 6 cycles each. A write or read out of turn would wait
  for ever, which the simulator reports at once.

csrs:
  kmac_cfg: {number: 0x7d9, doc: "A write starts a hash; reads 0"}
  kmac_msg: {number: 0x7da, count: 8, reserved: true, doc: 32-bit views of the message register}
  kmac_status: {number: 0x7e2, doc: "Read-only: the `KMAC_STATUS` bits"}
  kmac_digest: {number: 0x7e3, count: 8, reserved: true, doc: 32-bit views of the digest register}

wsrs:
  kmac_cfg: {number: 8, doc: The same register as the CSR}
  kmac_msg: {number: 9, doc: "A write appends 32 bytes, the first in bits 7..0; reads 0"}
  kmac_digest: {number: 10, doc: "A read takes the next 32 bytes of output, unmasked"}

# kmac_cfg holds the mode in bits 1..0, the strength in bits 4..2 and the length in bits 19..5.
constants:
  KMAC_SHA3_224: {value: 0x04, doc: SHA3-224}
  KMAC_SHA3_256: {value: 0x08, doc: SHA3-256}
  KMAC_SHA3_384: {value: 0x0c, doc: SHA3-384}
  KMAC_SHA3_512: {value: 0x10, doc: SHA3-512}
  KMAC_SHAKE128: {value: 0x02, doc: SHAKE128}
  KMAC_SHAKE256: {value: 0x0a, doc: SHAKE256}
  KMAC_LENGTH_SHIFT: {value: 5, doc: Position of the message length in `kmac_cfg`}
  KMAC_RELEASE: {value: 0x80000000, doc: Hands the core back to the host}
  KMAC_STATUS_DONE: {value: 1, doc: The first output is there}
  KMAC_STATUS_READY: {value: 2, doc: The core expects more of the message}
  KMAC_STATUS_ERROR: {value: 4, doc: "`kmac_cfg` names no hash function"}
