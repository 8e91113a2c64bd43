title: The eager KMAC port
doc: |
  The same registers and steps as above, without the idle cycles. The port keeps the next 32 bytes
  of output at hand, so a read takes one cycle. As soon as the last byte of a block has reached the
  port, the permutation for the next block starts, and the program runs on meanwhile.

wsrs:
  kmac_digest24:
    number: 17
    doc: >-
      A read takes the next 24 bytes of output, with zeros above. That is one register of candidates
      for a matrix, and a seventh of a block of SHAKE128.
