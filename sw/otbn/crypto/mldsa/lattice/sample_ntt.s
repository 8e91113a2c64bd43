/**
 * RejNTTPoly as an item of the stream: FIPS 204, Algorithm 30, from the app's rho.
 *
 * Not constant time: the matrix is public.
 */

.include "lattice.inc"
.include "items.inc"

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

routine sample_entry, sampling
  start_hash SHAKE128, rho, 1
.Lentry_started:
  addi own_nonce, nonce, 0
  claim_slot
  .irp first, 0, 5, 10
    read_and_sift \first, (\first+4)
    yield
  .endr
  read_and_sift 15, 19
  read_and_sift 20, 20
  bne successor, x0, .Lfinish_in_turn

  /* The next entry starts before this one is known to be complete. */
  yield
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
  yield
  read_and_sift 21, 23
  addi ready, ready, 1
  bne  fill, slot_end, .Lone_more_group
  jalr x0, successor, 0

.Lone_more_group:
  hash_squeeze_24 spare_group
  sift_spare_group
  bne  t0, x0, .Lone_more_group
  jalr x0, successor, 0
