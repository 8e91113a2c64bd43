.include "sw/otbn/crypto/common/program.inc"

.equ left, w16
.equ right, w17
.equ difference, w18

/**
 * Sets FG0.Z if the a3 wide words at a0 equal those at a1, and clears it otherwise.
 *
 * Clobbers w16..w18. Constant time.
 */
routine compare
  bn.mov difference, zeros
  loop a3
    load   left, 0(a0++)
    load   right, 0(a1++)
    bn.xor left, left, right
    bn.or  difference, difference, left
  endloop
  ret

/* Copies a3 32-bit words from a1 to a0. */
routine copy_words
  loop a3
    lw   t0, 0(a1)
    sw   t0, 0(a0)
    addi a0, a0, 4
    addi a1, a1, 4
  endloop
  ret

/* Zeroes the app's .bss from a0 on, and all of its .scratchpad. */
routine erase_from
  call erase_between, , _dmem_bss_end
  call erase_between, _dmem_scratchpad_start, _dmem_scratchpad_end
  ret

/* Zeroes the wide words that start from a0 up to before a1. */
routine erase_between
  sub  a1, a1, a0
  addi a1, a1, WORD_BYTES - 1
  srli a1, a1, 5
  beq  a1, x0, 1f
  loop a1
    store zeros, 0(a0++)
  endloop
1:
  ret
