/**
 * SampleNTT: FIPS 203, Algorithm 7, on the running hash. The result is in natural order.
 *
 * Three words of the stream make a batch of four vectors of candidates. About three in each vector
 * are rejects, so it is those that get the work: each is deleted by moving the lanes below it up.
 * A jump table then appends the survivors at the lane where the last ones ended.
 *
 * Not constant time: the matrix is public.
 */

.include "vector.inc"

/* The last batch may write three vectors too many. They land on flags that have been used. */
.equ FLAGS, 16       /* Four vectors, with bit 12 set in each reject's lane. */
.equ CANDIDATES, 20  /* Four vectors. */
.equ survivors, w20
.equ pending, w24    /* Coefficients that do not fill a vector yet, from lane 0 up. */
.equ low_12, w25
.equ excess, w26
.equ bit_12, w27
.equ saved_mod, w28

.equ counts, t0      /* The rejects of each vector of the batch, a byte each. */
.equ rejects, t1
.equ appender, t2    /* The entry of append_table for the number of pending coefficients. */
.equ next_word, a0
.equ ENTRY_SHIFT, 4

routine sample_ntt
  constant16 low_12, 0xfff
  constant16 excess, (1 << 12) - Q
  constant16 bit_12, 1 << 12
  bn.wsrr saved_mod, mod
  bn.mov  pending, zeros
  la      appender, .Lappend_table
  li      next_word, 0

.Lbatch:
  take_12_bit_vectors CANDIDATES, low_12, FLAGS, from_hash
  .for vector, 4
    bn.addv.16H w[FLAGS + vector], w[CANDIDATES + vector], excess
    bn.and      w[FLAGS + vector], w[FLAGS + vector], bit_12
  .endr

  /* Sum the flags of all four at once, a byte for each. The sums reach a GPR by way of MOD. */
  bn.or       scratch_a, w[FLAGS + 1], w[FLAGS] >> 8
  bn.or       scratch_b, w[FLAGS + 3], w[FLAGS + 2] >> 8
  bn.add      scratch_a, scratch_a, scratch_a >> 16
  bn.add      scratch_b, scratch_b, scratch_b >> 16
  bn.trn1.16H scratch_a, scratch_a, scratch_b
  .irp distance, 32, 64, 128
    bn.add scratch_a, scratch_a, scratch_a >> \distance
  .endr
  shift_down scratch_a, scratch_a, 4
  bn.wsrw    mod, scratch_a
  csrrs      counts, mod0, x0

  .for vector, 4
    .if vector > 0
      bn.mov survivors, w[CANDIDATES + vector]
      srli   counts, counts, 8
    .endif
    andi rejects, counts, 0xff
    beq  rejects, x0, 1f
    loop rejects
      delete_first_flagged survivors, w[FLAGS+vector]
    endloop
    slli rejects, rejects, ENTRY_SHIFT
    sub  appender, appender, rejects
1:  jalr x1, appender, 0
  .endr

  andi rejects, next_word, POLY_WORDS
  beq  rejects, x0, .Lbatch
  bn.wsrw mod, saved_mod
  serve_hashes_and_return

/* Entry n, from -16 to 15, is for n = pending coefficients - rejects. Each is four words long. */
  .for entry, 16
    .if entry > 0
      bn.or pending, pending, survivors >> 16 * (16 - entry)
    .else
      nop
    .endif
    addi appender, appender, 16 << ENTRY_SHIFT
    ret
    unimp
  .endr
.Lappend_table:
  .for entry, 16
    bn.or   pending, pending, survivors << 16 * entry
    bn.movr next_word++, x[%number(pending)]
    .if entry > 0
      bn.or pending, zeros, survivors >> 16 * (16 - entry)
    .else
      bn.mov pending, zeros
    .endif
    ret
  .endr
