/* What the stream's samplers share with its plans. */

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

.macro absorb_nonce number, through
  .pushgroup hashing
  lui   t0, %hi(nonce_word)
  sw    \number, %lo(nonce_word)(t0)
  bn.ld \through, %lo(nonce_word)(t0)
  hash_absorb_word \through
  .popgroup
.endm

.macro start_hash function, seed, words, number=nonce
  .pushgroup hashing
  hash_start \function, (\words*WORD_BYTES+2)
  .for .Lword, \words
    load_from tail, (\seed+WORD_BYTES*.Lword)
    hash_absorb_word tail
  .endr
  absorb_nonce \number, tail
  .popgroup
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
  yield
  beq ready, most_ready, 2b
.endm
