/* For any hash layer: messages and results that lie elsewhere than in a wide register. */

.equ hash_word, w30

.macro hash_absorb address, bytes=WORD_BYTES
  .pushgroup hashing
  la t0, \address
  .rept ((\bytes) + WORD_BYTES - 1) / WORD_BYTES
    load hash_word, 0(t0++)
    hash_absorb_word hash_word
  .endr
  .popgroup
.endm

/* Ends the message with the one or two bytes of a constant, the lower first. */
.macro hash_absorb_number number
  .pushgroup hashing
  .if (\number) < 1024
    bn.addi hash_word, zeros, \number
  .else
    bn.addi hash_word, zeros, (\number) / 256
    bn.or   hash_word, zeros, hash_word << 8
    bn.addi hash_word, hash_word, (\number) % 256
  .endif
  hash_absorb_word hash_word
  .popgroup
.endm

/* Ends the message with up to four bytes of a register. They pass through MOD and clobber w29. */
.macro hash_absorb_register register
  .pushgroup hashing
  bn.wsrr w29, mod
  csrrw   x0, mod0, \register
  bn.wsrr hash_word, mod
  bn.wsrw mod, w29
  hash_absorb_word hash_word
  .popgroup
.endm

/* Writes whole words, even if `bytes` ends inside one. */
.macro hash_squeeze address, bytes=WORD_BYTES
  .pushgroup hashing
  la t0, \address
  .rept ((\bytes) + WORD_BYTES - 1) / WORD_BYTES
    hash_squeeze_word hash_word
    store hash_word, 0(t0++)
  .endr
  .popgroup
.endm
