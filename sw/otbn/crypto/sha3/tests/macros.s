/**
 * Uses the macros of hash.inc, as deep in both stacks as they allow. It abandons one hash, then
 * hashes `message` by SHAKE128 and as described. Its own code writes only t0, s0, s1, w3 and w20.
 */

.include "sw/otbn/crypto/common/program.inc"
.include "hash.inc"

.equ CALLS, 6
.equ LOOPS, 6  /* Around the one that counts words. */

.macro fetch register, name
  lw \register, %lo(\name)(x0)
.endm

.macro absorb_message
  fetch s0, length
  beq   s0, x0, 1f
  addi  s0, s0, WORD_BYTES - 1
  srli  s0, s0, 5
  la    s1, message
  li    t0, %number(w3)
  loop s0
    bn.lid t0, 0(s1++)
    hash_absorb_word w3
  endloop
1:
.endm

begin
  .rept CALLS
    jal x1, . + 4
  .endr
  .rept LOOPS
    loopi 1
  .endr

  hash_start SHA3_512, 100
  hash_absorb_word w20

  fetch s0, length
  hash_start_register SHAKE128, s0
  absorb_message
  la s1, by_24_bytes
  loopi 8
    hash_squeeze_24 w20
    store w20, 0(s1++)
  endloop

  fetch s0, description
  hash_start_described s0
  absorb_message
  la s1, output
  loopi 24
    hash_squeeze_word w20
    store w20, 0(s1++)
  endloop
  hash_release

  .rept LOOPS
      nop
    endloop
  .endr
  ecall

/* What stands here serves the constant-time test. */
.section .data.start
length:
  .word 679
description:
  .word SHAKE128 + (679 << LENGTH_SHIFT)
buffer message, 1024

.bss
buffer by_24_bytes, 8 * WORD_BYTES
buffer output, 24 * WORD_BYTES
