/**
 * The message, as signing and verification take it.
 *
 * @param[in] mu_given       whether the host has computed mu
 * @param[in] mu             if it has
 * @param[in] message        if it has not: M', padded to whole wide words
 * @param[in] message_bytes  and the length of M'
 */

.include "sw/otbn/crypto/mldsa/mldsa.inc"

.equ length, a1

/* mu = H(tr || M'), unless it is given. The app declares tr. Faults on a bad flag or length. */
routine compute_mu
  la  t0, mu_given
  lw  t0, 0(t0)
  li  t1, TRUE
  beq t0, t1, 2f
  li  t1, FALSE
  bne t0, t1, 3f

  /* Too great a length would hash whatever follows the message. */
  la   t0, message_bytes
  lw   length, 0(t0)
  li   t0, MAX_MESSAGE_BYTES
  sub  t0, t0, length
  or   t0, t0, length
  srli t0, t0, 31
  bne  t0, x0, 3f

  addi t1, length, HASH_BYTES
  hash_start_register SHAKE256, t1
  hash_absorb tr, HASH_BYTES
  beq  length, x0, 1f
  addi length, length, WORD_BYTES - 1
  srli length, length, 5
  la   a0, message
  loop length
    load w16, 0(a0++)
    hash_absorb_word w16
  endloop
1:
  hash_squeeze mu, HASH_BYTES
2:
  ret
3:
  unimp

.bss
buffer message_form, 8
part mu_given,      message_form,     4
part message_bytes, message_form + 4, 4
buffer mu, HASH_BYTES
buffer message, MAX_MESSAGE_BYTES
