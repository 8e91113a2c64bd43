/* SamplePolyCBD: FIPS 203, Algorithm 8, on the next stream in the queue. In natural order. */

.include "lattice.inc"

/* The working polynomial becomes noise of parameter eta1. Products are exact, so none is scaled. */
alias sample_scaled_noise, sample_noise
routine sample_noise, sampling
  await_noise
  .for word, POLY_WORDS
    noise_vector w[word], word, ETA1
  .endr
  ret
