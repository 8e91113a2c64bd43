/**
 * The macros of hashes.inc, for a list that runs ahead of the arithmetic. It leaves the sampled
 * matrix in one queue and the bytes for noise in another, which the kernels empty in order.
 *
 * A hash is collected by the code of the one that follows it. That prepares its own start, reads
 * the last block into registers, starts, and only then attends to the block.
 */

.equ HASHES_RUN_AHEAD, 1

/* The queues. */
.equ next_entry, x19
.equ entries_end, x20    /* Of those that the kernels may take. */
.equ entry_start, x21    /* Of the one that is being collected. */
.equ next_noise, x22
.equ noise_end, x23
.equ inputs, x24         /* How many are provided and not yet awaited. */

/* The hash to start next. */
.equ description, x25
.equ first_address, x26  /* Of its first word. */
.equ second_word, w26

/* The running hash. */
.equ position, x27       /* In its entry or its message, or where its result goes. */
.equ second_result, x28
.equ entry_index, x29    /* The two bytes after rho. */
.equ link, x30           /* Back from collect_entry, for x1 leads back to the arithmetic. */
.equ pending, w27        /* The entry's incomplete word. */
.equ STRADDLERS, 28      /* And w29: words in which a group of candidates spans two blocks. */

/* Kernels may use these too, until they serve the list. */
.equ BLOCK, 21           /* To w25. */
.equ spare, w30

/* What the running hash gives. */
.equ NOTHING, 0
.equ ONE_RESULT, 1
.equ TWO_RESULTS, 2
.equ NOISE, 3
.equ ENTRY, 4

.macro expect_a_list
  .set .Lrunning, NOTHING
  .set .Lentries, 0
  .set .Lnoise_words, 0
.endm

expect_a_list

.macro wait_while_equal first, second, switch
  .pushgroup hashing
  bne \first, \second, 2f
1:
  \switch
  beq \first, \second, 1b
2:
  .popgroup
.endm

.macro provide_input
  addi inputs, inputs, 1
  serve_hashes
.endm

.macro await_input
  wait_while_equal inputs, x0, yield
  addi inputs, inputs, -1
.endm

.macro end_body
.endm

/* Starts the next hash with the word in `spare`. The port takes another four cycles later. */
.macro start_with_spare
  hash_start_described description
  hash_absorb_word spare
.endm

.macro start_next
  .pushgroup hashing
  bn.ld spare, 0(first_address)
  start_with_spare
  hash_absorb_word second_word
  .popgroup
.endm

.macro store_result address
  hash_squeeze_word spare
  bn.sd spare, 0(\address)
.endm

.macro collect_results
  yield
  store_result position
  .if .Lrunning == TWO_RESULTS
    store_result second_result
  .endif
.endm

.macro read_words count
  .for .Lword, \count
    hash_squeeze_word w[BLOCK+.Lword]
  .endr
.endm

/* The first block holds four words. With eta = 3, two more need a second. */
.macro collect_noise then_start
  .set .Learly, 4 * (.Leta - 2)
  .set .Llate, 2 * .Leta - .Learly
  .if .Learly
    yield
    read_words .Learly
    .for .Lword, .Learly
      bn.sd w[BLOCK + .Lword], .Lword * WORD_BYTES(noise_end)
    .endr
  .endif
  yield
  .if \then_start
    bn.ld spare, 0(first_address)
  .endif
  read_words .Llate
  .if \then_start
    start_with_spare
  .endif
  .for .Lword, .Llate
    .if \then_start && .Lword == .Llate - 1
      hash_absorb_word second_word
    .endif
    bn.sd w[BLOCK + .Lword], .Learly * WORD_BYTES(noise_end++)
  .endr
  .if .Learly
    addi noise_end, noise_end, .Learly * WORD_BYTES
  .endif
.endm

/**
 * Lets the kernels take the entries that are complete. Between two entries that waits for the next
 * step, as the one that ends an entry leaves too little time for a product.
 */
.macro publish_entries
  addi entries_end, entry_start, 0
.endm

/* Collects the running hash, and starts the next. */
.macro follow_with kind
  .if .Lrunning == NOISE
    collect_noise then_start=1
  .elseif .Lrunning == ENTRY
    li  entry_index, .Lindex
    jal link, collect_entry
    .if \kind != ENTRY
      publish_entries
    .endif
  .else
    .if .Lrunning != NOTHING
      collect_results
    .endif
    start_next
  .endif
  .set .Lrunning, \kind
.endm

.macro prf seed, nonce, eta
  hash_describe description, SHAKE256, SEED_BYTES + 1
  la      first_address, \seed
  bn.addi second_word, zeros, \nonce
  follow_with NOISE
  .set .Leta, \eta
  .set .Lnoise_words, .Lnoise_words + 2 * \eta
.endm

.macro xof row, column
  .if .Lrunning != ENTRY
    hash_describe description, SHAKE128, SEED_BYTES + 2
    la first_address, rho
  .endif
  bn.addi second_word, zeros, (\column) + 256 * (\row)
  follow_with ENTRY
  .set .Lindex, (\column) + 256 * (\row)
  .set .Lentries, .Lentries + 1
.endm

/**
 * There is a step for each block. It writes as far as the port takes words without waiting for the
 * next permutation: to the end of the block, and on into the port's queue. A seed that comes after
 * the body lies after it in memory too.
 */
.macro long_hash result, function, before, body, body_bytes, after, in_parts
  .set .LRATE, 136
  .set .LQUEUE_BYTES, 96
  .if \in_parts
    await_input
  .endif
  hash_describe description, \function, SEED_BYTES + \body_bytes
  .ifb \before
    .set .Lstarted_with, 2 * WORD_BYTES
    la    first_address, \body
    bn.ld second_word, WORD_BYTES(first_address)
  .else
    .set .Lstarted_with, WORD_BYTES
    la first_address, \before
    load_from second_word, \body
  .endif
  follow_with ONE_RESULT
  la position, \body + .Lstarted_with
  .set .Lblocks, 1
  .for .Lword, \body_bytes / WORD_BYTES - 1
    .set .Lat, (2 + .Lword) * WORD_BYTES
    .if .Lat > .Lblocks * .LRATE + .LQUEUE_BYTES
      yield
      .set .Lblocks, .Lblocks + 1
    .endif
    .if \in_parts && .Lat % ENCODED_BYTES == 0 && .Lat < \body_bytes
      await_input
    .endif
    bn.ld spare, 0(position++)
    hash_absorb_word spare
  .endr
  la position, \result
  .rept (SEED_BYTES + \body_bytes) / .LRATE + 1 - .Lblocks
    yield
  .endr
.endm

/* The hash before it may be the one that gives ek_hash. */
.macro hash_g first, second
  .if .Lrunning != ONE_RESULT
    .error "G must follow a long hash"
  .endif
  hash_describe description, SHA3_512, 2 * SEED_BYTES
  la first_address, message
  yield
  await_input
  store_result position
  bn.ld spare, 0(first_address)
  start_with_spare
  hash_absorb ek_hash
  la position, \first
  la second_result, \second
  .set .Lrunning, TWO_RESULTS
.endm

/* The lists of an app share the queues, which the first declares. */
.macro declare_queue name, section, size
  .ifndef .Lsize_of_\name
    .set .Lsize_of_\name, \size
    .pushsection \section
      buffer \name, \size
    .popsection
  .elseif \size > .Lsize_of_\name
    .error "the list with the longest queues must come first"
  .endif
.endm

/* Only now is it known how long the queues get. */
.macro collect_last
  .if .Lrunning == NOISE
    collect_noise then_start=0
  .elseif .Lrunning == ENTRY
    .error "an entry of the matrix cannot come last"
  .else
    collect_results
  .endif
  /* The matrix is public. What an entry has too many lands where the next will be. */
  declare_queue entry_queue, .bss, (.Lentries - 1) * POLY_BYTES + USUAL_GROUPS * WORD_BYTES
  declare_queue noise_queue, .scratchpad, .Lnoise_words * WORD_BYTES
  expect_a_list
.endm
