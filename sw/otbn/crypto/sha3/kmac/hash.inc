/**
 * The hash layer, on the KMAC core.
 *
 * One hash runs at a time: start it, absorb the whole message in wide words, of which only the last
 * may be partial, and squeeze. The core works in the background once the message is in, so start
 * early and squeeze late. The macros that take an address or a number clobber t0 and w30.
 */

.equ SHA3_256, KMAC_SHA3_256
.equ SHA3_512, KMAC_SHA3_512
.equ SHAKE128, KMAC_SHAKE128
.equ SHAKE256, KMAC_SHAKE256

.equ hash_word, w30

/* Starts to hash `bytes` bytes, and abandons any hash in progress. Clobbers t0. */
.macro hash_start function, bytes
  hash_describe t0, \function, (\bytes)
  hash_start_described t0
.endm

/* The same in two steps, of which the second takes one cycle. */
.macro hash_describe register, function, bytes
  li \register, \function + ((\bytes) << KMAC_LENGTH_SHIFT)
.endm

.macro hash_start_described register
  csrrw x0, kmac_cfg, \register
.endm

/* The same with the length in a register other than t0. */
.macro hash_start_register function, bytes
  slli  t0, \bytes, KMAC_LENGTH_SHIFT
  ori   t0, t0, \function
  csrrw x0, kmac_cfg, t0
.endm

.macro hash_absorb_word register
  bn.wsrw kmac_msg, \register
.endm

.macro hash_squeeze_word register
  bn.wsrr \register, kmac_digest
.endm

/* Takes 24 bytes, with zeros above. Only the eager port has this. */
.macro hash_squeeze_24 register
  bn.wsrr \register, kmac_digest24
.endm

.macro hash_absorb address, bytes=WORD_BYTES
  la t0, \address
  .rept ((\bytes) + WORD_BYTES - 1) / WORD_BYTES
    load hash_word, 0(t0++)
    hash_absorb_word hash_word
  .endr
.endm

/* Ends the message with the one or two bytes of a constant, the lower first. */
.macro hash_absorb_number number
  .if (\number) < 1024
    bn.addi hash_word, zeros, \number
  .else
    bn.addi hash_word, zeros, (\number) / 256
    bn.or   hash_word, zeros, hash_word << 8
    bn.addi hash_word, hash_word, (\number) % 256
  .endif
  hash_absorb_word hash_word
.endm

/* Ends the message with up to four bytes of a register. They pass through MOD and clobber w29. */
.macro hash_absorb_register register
  bn.wsrr w29, mod
  csrrw   x0, mod0, \register
  bn.wsrr hash_word, mod
  bn.wsrw mod, w29
  hash_absorb_word hash_word
.endm

/* Writes whole words, even if `bytes` ends inside one. */
.macro hash_squeeze address, bytes=WORD_BYTES
  la t0, \address
  .rept ((\bytes) + WORD_BYTES - 1) / WORD_BYTES
    hash_squeeze_word hash_word
    store hash_word, 0(t0++)
  .endr
.endm

/* Hands the core back to the host; an app does this last. Clobbers t0. */
.macro hash_release
  li    t0, KMAC_RELEASE
  csrrw x0, kmac_cfg, t0
.endm
