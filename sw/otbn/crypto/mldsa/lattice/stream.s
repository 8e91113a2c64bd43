/**
 * The stream of stream.inc: ExpandA and ExpandMask (FIPS 204, Algorithms 32, 30 and 34), from the
 * app's rho and mask_seed.
 *
 * Once an item's hash has started, a second coroutine plans the next, so that its hash can start
 * the moment that KMAC is free. Only public values affect the timing.
 */

.include "lattice.inc"

.equ own_nonce, x17
.equ planner, x22
.equ successor, x23   /* The code that starts the next item, or 0 for an entry after an entry; */
.equ nonce, x24       /* and its nonce. */
.equ ring_start, x25
.equ ring_end, x26
.equ slot_end, x27    /* Of the slot that is being filled. */
.equ taken, x28       /* The slot that next_item gave out last. */
.equ most_ready, x29
.equ afterwards, x30  /* For rows. */
.equ kappa, x30       /* For columns. */
.equ column, x31
.equ last_nonce, x31  /* For masks alone: one past it. */

.equ WORDS, 24        /* w24..w29 take turns to hold the hash's output. */
.equ tail, w30

.macro planned
  jalr planner, x1, 0
.endm

/* Takes the ring from a0 up to a1, and starts the first item of a plan. */
.macro launch plan
  addi ring_start, a0, 0
  addi ring_end, a1, 0
  addi slot_end, a0, 0
  addi taken, a1, -POLY_BYTES
  sub  most_ready, taken, a0
  srli most_ready, most_ready, 10
  li   ready, 0
  jal  x1, \plan
  jalr x0, successor, 0
.endm

/* Streams the matrix row by row. After the last entry, the stream continues at a2. */
routine stream_rows
  addi afterwards, a2, 0
  launch 1f
1:
  la successor, sample_entry
  li nonce, 0
2:
  .for j, L
    planned
    .if j == 0
      li successor, 0
    .endif
    addi nonce, nonce, 1
  .endr
  addi nonce, nonce, 256 - L
  li   t0, 256 * K
  bne  nonce, t0, 2b
  addi successor, afterwards, 0
  ret

/* Streams each column of the matrix after its masks for BATCH attempts, the first at kappa = a2. */
routine stream_columns
  addi kappa, a2, 0
  li   column, 0
  launch 1f
1:
  la  successor, sample_mask
  add nonce, kappa, column
  .rept BATCH - 1
    planned
    addi nonce, nonce, L
  .endr
  planned
  la   successor, sample_entry
  addi nonce, column, 0
  .for i, K - 1
    planned
    .if i == 0
      li successor, 0
    .endif
    addi nonce, nonce, 256
  .endr
  planned
  addi column, column, 1
  li   t0, L
  bne  column, t0, 1b
  la   successor, end_stream
  ret

routine end_stream
  stop_stream
  ret

routine idle_stream
  ret

/* Gives up the item taken before, waits for the next, and returns its address in a1. */
routine next_item
  addi taken, taken, POLY_BYTES
  bne  taken, ring_end, 1f
  addi taken, ring_start, 0
1:
  addi a1, taken, 0
  await_item
  ret

.macro absorb_nonce number, through
  lui   t0, %hi(nonce_word)
  sw    \number, %lo(nonce_word)(t0)
  bn.ld \through, %lo(nonce_word)(t0)
  hash_absorb_word \through
.endm

.macro start_hash function, seed, words, number=nonce
  hash_start \function, (\words*WORD_BYTES+2)
  .for .Lword, \words
    load_from tail, (\seed+WORD_BYTES*.Lword)
    hash_absorb_word tail
  .endr
  absorb_nonce \number, tail
.endm

/* Plans the next item, and waits for a slot while the first permutation runs. */
.macro claim_slot
  jalr x1, planner, 0
  bne  slot_end, ring_end, 1f
  addi slot_end, ring_start, 0
1:
  addi fill, slot_end, 0
  addi slot_end, slot_end, POLY_BYTES
2:
  pause
  beq ready, most_ready, 2b
.endm

/* Words `first` to `last` of the hash. Read all before any sifting, so that KMAC can go on. */
.macro read first, last
  .for .Lword, \last + 1 - \first
    hash_squeeze_word w[WORDS+(\first+.Lword)%6]
  .endr
.endm

/* Sifts the groups of eight candidates that end in those words. */
.macro sift first, last
  .equ candidates, w[WORDS + (\first + 5) % 6]
  .for .Lnumber, 4 * (\last + 1) / 3 - 4 * \first / 3
    .set .Lat, 192 * (4 * \first / 3 + .Lnumber)
    .equ low, w[WORDS + .Lat / 256 % 6]
    .equ high, w[WORDS + (.Lat + 191) / 256 % 6]
    bn.unpackv.8S candidates, high, low >> .Lat % 256, 24
    bn.keep.8S    tail, candidates, (fill++)
  .endr
.endm

.macro read_and_sift first, last
  read \first, \last
  sift \first, \last
.endm

/* Neither holds a part of words 21 to 23. */
.equ spare_group, w24
.equ next_seed, w25

/* Sets t0 to whether the entry is still short. */
.macro sift_spare_group
  bn.unpackv.8S spare_group, spare_group, spare_group >> 0, 24
  bn.keep.8S    tail, spare_group, (fill++)
  sub  t0, fill, slot_end
  srli t0, t0, 31
.endm

routine sample_entry
  start_hash SHAKE128, rho, 1
.Lentry_started:
  addi own_nonce, nonce, 0
  claim_slot
  .irp first, 0, 5, 10
    read_and_sift \first, (\first+4)
    pause
  .endr
  read_and_sift 15, 19
  read_and_sift 20, 20
  bne successor, x0, .Lfinish_in_turn

  /* The next entry starts before this one is known to be complete. */
  pause
  load_from next_seed, rho
  hash_describe t0, SHAKE128, (SEED_BYTES+2)
  read 21, 23
  hash_squeeze_24 spare_group
  hash_start_described t0
  hash_absorb_word next_seed
  absorb_nonce nonce, next_seed
  sift 21, 23
  addi ready, ready, 1
  beq  fill, slot_end, .Lentry_started
  sift_spare_group  /* A fifth of all entries have met a reject. */
  beq  t0, x0, .Lentry_started

  /* Fewer than one in 10^10 meet nine, and start again. */
  start_hash SHAKE128, rho, 1, own_nonce
  addi fill, slot_end, -POLY_BYTES
  la   successor, sample_entry
  jal  x0, .Lone_more_group

.Lfinish_in_turn:
  pause
  read_and_sift 21, 23
  addi ready, ready, 1
  bne  fill, slot_end, .Lone_more_group
  jalr x0, successor, 0

.Lone_more_group:
  hash_squeeze_24 spare_group
  sift_spare_group
  bne  t0, x0, .Lone_more_group
  jalr x0, successor, 0

.macro copy words
  .for .Lword, \words
    hash_squeeze_word w[WORDS+.Lword]
  .endr
  .for .Lword, \words
    bn.sd w[WORDS + .Lword], 0(fill++)
  .endr
.endm

/* Each copy ends with the last word that its block completes. */
.macro copy_mask
  .irp words, 4, 4, 4, 5
    copy \words
    pause
  .endr
  copy (Z_BITS-17)
  addi ready, ready, 1
.endm

routine sample_mask
  start_hash SHAKE256, mask_seed, 2
  claim_slot
  copy_mask
  jalr x0, successor, 0

/* Streams a2 masks from kappa = a1 on to a0, side by side. Each counts as an item. */
routine stream_masks
  addi fill, a0, 0
  addi nonce, a1, 0
  add  last_nonce, a1, a2
  li   ready, 0
1:
  start_hash SHAKE256, mask_seed, 2
  pause
  copy_mask
  addi nonce, nonce, 1
  bne  nonce, last_nonce, 1b
  jal  x0, end_stream

/* The running hash absorbs the words from `fill` up to queue_end, which may move on meanwhile. */
routine absorb_queue
  .rept 4
    beq   fill, queue_end, 1f
    bn.ld tail, 0(fill++)
    hash_absorb_word tail
  .endr
1:
  pause
  jal x0, absorb_queue

routine finish_absorbing
  yield
  bne fill, queue_end, finish_absorbing
  stop_stream
  ret

.section .data.nonce_word
buffer nonce_word, WORD_BYTES
.hidden nonce_word
