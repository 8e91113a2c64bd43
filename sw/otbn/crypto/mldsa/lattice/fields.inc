/**
 * Reads and writes bit strings, eight fields at a time. Every position is known at assembly time.
 * A loop must end where a word of each of its strings does.
 */

/* Names the wide register, by its number, into which the readers load next. They pass it around. */
.macro readers_share spare
  .set .Lspare, \spare
.endm

/* Defines the macro `name result`, which takes the next fields of the string at `pointer`. */
.macro reader name, pointer, width, register
  .set .Lword_\name, \register
  .set .Lat_\name, 0
  .ifdef .Ldefined_\name
    .purgem \name
  .endif
  .set .Ldefined_\name, 1
  .macro \name result
    take_fields \result, \pointer, \width, .Lword_\name, .Lat_\name
  .endm
.endm

.macro take_fields result, pointer, width, word, at
  .pushgroup packing
  .if \at == 0
    bn.ld w[\word], 0(\pointer++)
  .endif
  .if \at + 8 * \width <= 256
    bn.unpackv.8S \result, w[\word], w[\word] >> \at, \width
  .else
    bn.ld         w[.Lspare], 0(\pointer++)
    bn.unpackv.8S \result, w[.Lspare], w[\word] >> \at, \width
    .set .Lused_up, \word
    .set \word, .Lspare
    .set .Lspare, .Lused_up
  .endif
  .set \at, (\at + 8 * \width) % 256
  .popgroup
.endm

.macro to_memory word, pointer
  bn.sd \word, 0(\pointer++)
.endm

.macro to_hash word, unused
  hash_absorb_word \word
.endm

/**
 * Appends the fields of `source`, which are vector number `index` of a string. They wait at the top
 * of `pending`. Each full word passes through `word` to `sink`, if any.
 */
.macro put_fields source, width, index, pending, word, sink, pointer
  .pushgroup packing
  .set .Lpending, 8 * \width * (\index) % 256
  .if .Lpending + 8 * \width >= 256
    bn.packv.8S \word, \source, \pending >> 256 - .Lpending, \width
    .ifnb \sink
      \sink \word, \pointer
    .endif
  .endif
  .if .Lpending + 8 * \width != 256
    bn.packv.8S \pending, \source, \pending >> 8 * \width, \width
  .endif
  .popgroup
.endm
