/**
 * The hash layer, on the KMAC core.
 *
 * One hash runs at a time: start it, absorb the whole message in wide words, of which only the last
 * may be partial, and squeeze. The core works in the background once the message is in, so start
 * early and squeeze late. The macros that take an address clobber t0 and w30.
 */

.equ SHA3_256, KMAC_SHA3_256
.equ SHA3_512, KMAC_SHA3_512
.equ SHAKE128, KMAC_SHAKE128
.equ SHAKE256, KMAC_SHAKE256

.equ hash_word, w30

/* Starts to hash `bytes` bytes, and abandons any hash in progress. Clobbers t0. */
.macro hash_start function, bytes
  li    t0, \function + ((\bytes) << KMAC_LENGTH_SHIFT)
  csrrw x0, kmac_cfg, t0
.endm

.macro hash_absorb_word register
  bn.wsrw kmac_msg, \register
.endm

.macro hash_squeeze_word register
  bn.wsrr \register, kmac_digest
.endm

.macro hash_absorb address
  load_from hash_word, \address
  hash_absorb_word hash_word
.endm

/* Ends the message with one or two bytes, below 1024 as a little-endian number. */
.macro hash_absorb_number number
  bn.addi hash_word, zeros, \number
  hash_absorb_word hash_word
.endm

.macro hash_squeeze address
  hash_squeeze_word hash_word
  store_to hash_word, \address
.endm

/* Hands the core back to the host; an app does this last. Clobbers t0. */
.macro hash_release
  li    t0, KMAC_RELEASE
  csrrw x0, kmac_cfg, t0
.endm
