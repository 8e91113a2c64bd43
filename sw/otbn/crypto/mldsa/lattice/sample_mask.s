/**
 * ExpandMask as items of the stream: FIPS 204, Algorithm 34, from the app's mask_seed. A polynomial
 * stays encoded.
 */

.include "lattice.inc"
.include "items.inc"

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
    yield
  .endr
  copy (Z_BITS-17)
  addi ready, ready, 1
.endm

routine sample_mask, sampling
  start_hash SHAKE256, mask_seed, 2
  claim_slot
  copy_mask
  jalr x0, successor, 0

/* Streams a2 masks from kappa = a1 on to a0, side by side. Each counts as an item. */
routine stream_masks, sampling
  addi fill, a0, 0
  addi nonce, a1, 0
  add  last_nonce, a1, a2
  li   ready, 0
1:
  start_hash SHAKE256, mask_seed, 2
  yield
  copy_mask
  addi nonce, nonce, 1
  bne  nonce, last_nonce, 1b
  jal  x0, end_stream
