/**
 * Reads and writes little-endian streams of bits. Every position is known at assembly time, so a
 * field costs one funnel shift. The first word is read from, or written to, the address in a0.
 */

/* Starts reading, through wide registers number `first` and `first` + 1. */
.macro read_bits first
  .set .Lreader, \first
  .set .Lbits_read, 0
.endm

/* Sources for `take`: each puts the stream's next word in the wide register of that number. */
.macro from_memory number
  bn.lid x[\number], 0(a0++)
.endm

.macro from_hash number
  hash_squeeze_word w[\number]
.endm

/* Reading a stream that must be hashed anyway fills the time that the permutations take. */
.macro from_memory_into_hash number
  from_memory \number
  hash_absorb_word w[\number]
.endm

/* Puts the next `bits` bits, at most 256, at the bottom of `field`. The rest of it is junk. */
.macro take field, bits, source
  .set .Llow, .Lbits_read / 256
  .set .Lhigh, (.Lbits_read + (\bits) - 1) / 256
  .if .Lbits_read % 256 == 0 || .Lhigh > .Llow
    \source (.Lreader + .Lhigh % 2)
  .endif
  bn.rshi \field, w[.Lreader + .Lhigh % 2], w[.Lreader + .Llow % 2] >> .Lbits_read % 256
  .set .Lbits_read, .Lbits_read + (\bits)
.endm

/* Starts writing, through wide registers number `first` and `first` + 1. */
.macro write_bits first
  .set .Lwriter, \first
  .set .Lbits_pending, 0
.endm

/* Sinks for `put`: each disposes of the word in the wide register of that number. */
.macro to_memory number
  bn.sid x[\number], 0(a0++)
.endm

.macro to_memory_and_hash number
  to_memory \number
  hash_absorb_word w[\number]
.endm

.macro to_hash number
  hash_absorb_word w[\number]
.endm

/* Appends the low `bits` bits, at most 256, of `field`. Pending bits wait at the top of a word. */
.macro put field, bits, sink
  .if .Lbits_pending == 0 && (\bits) == 256
    bn.mov w[.Lwriter + 1], \field
    \sink (.Lwriter + 1)
  .elseif .Lbits_pending + (\bits) >= 256
    bn.rshi w[.Lwriter + 1], \field, w[.Lwriter] >> 256 - .Lbits_pending
    \sink (.Lwriter + 1)
  .endif
  .set .Lbits_pending, (.Lbits_pending + (\bits)) % 256
  .if .Lbits_pending && (\bits) == 256
    bn.mov w[.Lwriter], \field
  .elseif .Lbits_pending
    bn.rshi w[.Lwriter], \field, w[.Lwriter] >> \bits
  .endif
.endm
