/* Kernels that treat every coefficient alike, and so work in any order. */

.include "lattice.inc"

.equ operand, w16

/* Sets MOD for bn.subvm, finds the tables, and empties the queues. */
routine init_kernels
  constant256 operand, Q, 0, 0, 0
  bn.wsrw mod, operand
  la   forward_table, forward_zetas
  la   backward_table, backward_zetas
  la   gamma_table, gammas
  la   next_entry, entry_queue
  addi entries_end, next_entry, 0
  addi entry_start, next_entry, 0
  la   next_noise, noise_queue
  addi noise_end, next_noise, 0
  li   inputs, 0
  ret

/* Loads the working polynomial from a0. */
routine poly_load, arithmetic
  .for word, POLY_WORDS
    bn.ld w[word], 0(a0++)
  .endr
  serve_hashes_and_return

/* Stores the working polynomial at a0. */
routine poly_store, arithmetic
  .for word, POLY_WORDS
    bn.sd w[word], 0(a0++)
  .endr
  serve_hashes_and_return

/**
 * a0 = 0 unless every coefficient of the working polynomial is below q, so that bn.keep keeps all.
 * Not constant time: the key is public.
 */
routine poly_is_reduced, reduction
  la   a1, reduced
  addi a0, a1, 0
  .for word, POLY_WORDS
    bn.keep.16H operand, w[word], (a0++)
  .endr
  sub  a0, a0, a1
  andi a0, a0, POLY_BYTES
  ret

/* Sets FG0.Z if the ciphertexts at a0 and a1 are equal, and clears it otherwise. */
routine compare_ciphertexts
  .equ other, w17
  .equ difference, w18
  .equ WORDS_PER_STEP, 20
  .macro compare_words count
    serve_hashes
    loopi \count
      bn.ld  operand, 0(a0++)
      bn.ld  other, 0(a1++)
      bn.xor other, other, operand
      bn.or  difference, difference, other
    endloop
  .endm
  bn.mov difference, zeros
  .rept CIPHERTEXT_BYTES / WORD_BYTES / WORDS_PER_STEP
    compare_words WORDS_PER_STEP
  .endr
  compare_words CIPHERTEXT_BYTES / WORD_BYTES % WORDS_PER_STEP
  ret

.section .scratchpad.reduced
.balign WORD_BYTES
reduced:
  .zero POLY_BYTES
