/**
 * HintBitUnpack and UseHint: FIPS 204, Algorithms 21 and 40. OTBN has no byte accesses, so the
 * hints wait in hint_list, with a 32-bit word for each byte of their encoding.
 *
 * Not constant time: they are part of a signature.
 */

.include "lattice.inc"

.equ bytes, w4
.equ byte_mask, w5
.equ list, a2
.equ next, a3
.equ count, a4
.equ total, a5
.equ faults, x16  /* Negative after any. */


/**
 * Decodes the hints at a0. Returns a0 = 0 unless they have their one valid form. It fills up their
 * last wide word, of which the host need not have written all.
 */
routine unpack_hints, packing
  .equ least, t1
  .equ index, t2
  .equ next_total, a1
  .for word, 8 * HINT_WORDS - (HINT_BYTES + 3) / 4
    sw x0, HINT_WORDS * WORD_BYTES - 4 - 4 * word(a0)
  .endr
  constant32 byte_mask, 0xff
  la   list, hint_list
  addi next, list, 0
  loopi HINT_WORDS
    bn.ld bytes, 0(a0++)
    spread_bytes bytes, byte_mask
    .irp vector, w0, w2, w1, w3
      bn.sd \vector, 0(next++)
    .endr
  endloop

  addi next, list, 0
  addi next_total, list, 4 * OMEGA
  li   total, 0
  li   faults, 0
  li   a0, 0
  loopi K
    serve_hashes
    lw   t0, 0(next_total)
    sub  count, t0, total
    addi total, t0, 0
    li   t0, OMEGA
    sub  t0, t0, total
    or   t0, t0, count
    or   faults, faults, t0
    srli t0, faults, 31
    bne  t0, x0, 1f
    beq  count, x0, 1f
    li   least, 0
    loop count
      lw   index, 0(next)
      sub  least, index, least
      or   faults, faults, least
      addi least, index, 1
      addi next, next, 4
    endloop
1:  addi next_total, next_total, 4
  endloop
  serve_hashes
  srli t0, faults, 31
  bne  t0, x0, 2f

  li   count, OMEGA
  sub  count, count, total
  beq  count, x0, 1f
  loop count
    lw   index, 0(next)
    or   a0, a0, index
    addi next, next, 4
  endloop
  serve_hashes
1:
  addi a0, a0, -1
  srli a0, a0, 31
2:
  ret

/**
 * Applies the decoded hints of row a3 to the split form at a0, so that HighBits then gives UseHint.
 * LowBits is above 0 in the lower half of Z_q, so a hint is one step towards the middle.
 */
routine use_hints, rounding
  .equ address, t1
  .equ value, t2
  .equ middle, a1
  la   list, hint_list
  slli t0, a3, 2
  add  t0, t0, list
  lw   count, 4 * OMEGA(t0)
  li   total, 0
  beq  a3, x0, 1f
  lw   total, 4 * OMEGA - 4(t0)
1:
  beq  count, total, 2f
  sub  count, count, total
  slli next, total, 2
  add  next, next, list
  li   middle, (Q - 1) / 2
  loop count
    lw   address, 0(next)
    slli address, address, 2
    add  address, address, a0
    lw   value, 0(address)
    sub  t0, value, middle
    srai t0, t0, 31
    ori  t0, t0, 1
    sub  value, value, t0
    sw   value, 0(address)
    addi next, next, 4
  endloop
  serve_hashes
2:
  ret

private_buffer hint_list, 4 * HINT_WORDS * WORD_BYTES
