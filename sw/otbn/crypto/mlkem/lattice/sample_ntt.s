/**
 * SampleNTT: FIPS 203, Algorithm 7, as a part of the list of hashes. Entries are in natural order.
 *
 * Not constant time: the matrix is public.
 */

.include "lattice.inc"

.equ GROUP_BYTES, 24

/**
 * Sets `result` to the number of the register for a word of the stream. Each block gives five, and
 * the third most of a sixth. Whole words free the core a cycle sooner than groups would.
 */
.macro register_of result, word
  .if \word == 15
    .set \result, STRADDLERS
  .elseif \word == 4 || \word == 9
    .set \result, STRADDLERS + \word / 5
  .else
    .set \result, BLOCK + \word % 5
  .endif
.endm

.macro read_five_words block
  .for word, 5
    register_of low, (5 * \block + word)
    hash_squeeze_word w[low]
  .endr
.endm

.macro unpack_group group
  register_of low, (\group * GROUP_BYTES / WORD_BYTES)
  register_of high, (((\group + 1) * GROUP_BYTES - 1) / WORD_BYTES)
  bn.unpackv.16H spare, w[high], w[low] >> 8 * (\group * GROUP_BYTES % WORD_BYTES), 12
.endm

.macro keep_candidates
  bn.keep.16H pending, spare, (position++)
.endm

.macro keep_groups first, end
  .for group, \end - \first
    unpack_group (\first + group)
    keep_candidates
  .endr
.endm

/* t0 = 0 unless the entry is complete. */
.macro test_complete
  sub  t0, position, entry_start
  andi t0, t0, POLY_BYTES
.endm

/**
 * Appends the running hash's entry to the queue, starts the next hash, and returns through `link`.
 *
 * Three blocks are enough for all but one entry in 120, so the next hash starts before the third
 * has been counted. If it falls short, both hashes start again.
 */
routine collect_entry, sampling
  yield
  read_five_words 0
  publish_entries
  addi position, entry_start, 0
  keep_groups 0, 6
  yield
  read_five_words 1
  keep_groups 6, 13
  yield
  bn.ld spare, 0(first_address)
  read_five_words 2
  hash_squeeze_24 w[STRADDLERS]  /* A whole word would wait for the fourth block. */
  start_with_spare
  keep_groups 13, 14
  unpack_group 14
  hash_absorb_word second_word
  keep_candidates
  keep_groups 15, USUAL_GROUPS
  test_complete
  beq  t0, x0, .Lstart_again
.Lcomplete:
  addi entry_start, entry_start, POLY_BYTES
  jalr x0, link, 0

.Lstart_again:
  hash_start SHAKE128, SEED_BYTES + 2
  hash_absorb rho
  hash_absorb_register entry_index
  loopi USUAL_GROUPS
    hash_squeeze_24 spare
  endloop
1:
  hash_squeeze_24 spare
  bn.unpackv.16H spare, spare, spare >> 0, 12
  keep_candidates
  test_complete
  beq t0, x0, 1b
  start_next
  jal x0, .Lcomplete
