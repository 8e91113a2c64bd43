/**
 * The NTT and its inverse, entirely in registers: FIPS 203, Algorithms 9 and 10.
 *
 * A layer works on a bit of the word's number. Zipping then moves that bit to the bottom of the
 * lane's number, and brings out the top one, which a later layer needs. Unzipping undoes that.
 *
 *   forward on   word          lane             backward on   word          lane
 *   c7           c7 c6 c5 c4   c3 c2 c1 c0      (unzip)       c7 c6 c5 c0   c4 c3 c2 c1
 *   c6           c3 c6 c5 c4   c2 c1 c0 c7      c1            c7 c6 c5 c1   c0 c4 c3 c2
 *   c5           c3 c2 c5 c4   c1 c0 c7 c6      c2            c7 c6 c5 c2   c1 c0 c4 c3
 *   c4           c3 c2 c1 c4   c0 c7 c6 c5      c3            c7 c6 c5 c3   c2 c1 c0 c4
 *   c3           c3 c2 c1 c0   c7 c6 c5 c4      c4 to c7      c7 c6 c5 c4   c3 c2 c1 c0
 *   c2           c7 c2 c1 c0   c6 c5 c4 c3
 *   c1           c7 c6 c1 c0   c5 c4 c3 c2
 *
 * bn.bfly multiplies before it adds, and Algorithm 10 after. So the inverse puts each of those
 * products off, and multiplies by the ratio of what its two operands are owed. A last product, the
 * twist, settles what is left, with the division by 128.
 */

.include "lattice.inc"

.equ zetas, w16
.equ noise, w17

/* Loads the table's next vector. */
.macro next_zetas table
  bn.ld zetas, WORD_BYTES * .Lvector(\table)
  .set .Lvector, .Lvector + 1
.endm

.macro forward_layer stride, vectors
  .for pair, 8
    .if pair % (8 / \vectors) == 0
      next_zetas forward_table
    .endif
    .set x, pair + pair / \stride * \stride
    bn.bfly.zip.16H w[x], w[x + \stride], zetas
  .endr
.endm

/* Transforms the working polynomial, from natural order to paired order. */
routine ntt, arithmetic
  .set .Lvector, 0
  .irp stride, 8, 4, 2, 1, 8
    forward_layer \stride, 1
  .endr
  serve_hashes
  forward_layer 4, 2
  forward_layer 2, 4
  ret

/* The factor depends on the bits below the layer's. */
.macro backward_layer stride, order
  .for low, \stride
    serve_hashes_if (.Lvector == .Lserve_at)
    next_zetas backward_table
    .for high, 8 / \stride
      .set x, 2 * \stride * high + low
      bn.bfly\order\().16H w[x], w[x + \stride], zetas
    .endr
  .endr
.endm

/* Serves the hashes before the table's vector number `serve_at`. */
.macro backward_layers serve_at
  .set .Lserve_at, \serve_at
  .set .Lvector, 0
  .for pair, 8
    bn.unzip.16H w[2 * pair], w[2 * pair + 1]
  .endr
  .rept 3
    backward_layer 1, .unzip
  .endr
  backward_layer 1
  backward_layer 2
  backward_layer 4
  backward_layer 8
.endm

/* Transforms the working polynomial back, from paired order to natural order. */
routine inverse_ntt, arithmetic
  backward_layers serve_at=5
  .for word, POLY_WORDS
    next_zetas backward_table
    bn.mulvq.16H w[word], w[word], zetas
  .endr
  ret

/* The same, and adds noise of parameter eta2. */
routine inverse_ntt_plus_noise, arithmetic
  backward_layers serve_at=15
  await_noise
  .for word, POLY_WORDS
    noise_vector noise, word, ETA2
    next_zetas backward_table
    bn.macvq.16H w[word], noise, w[word], zetas
  .endr
  ret
