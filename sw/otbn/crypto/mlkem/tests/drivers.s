/* Lets the tests reach what every kernel set offers, also where that needs a list of hashes. */

.include "sw/otbn/crypto/mlkem/mlkem.inc"

.data
.globl kernels
kernels:
  .word poly_load, poly_store, poly_is_reduced, compare_ciphertexts, ntt, inverse_ntt
  .word prepare_factor, prepare_scaled_factor, dot_product
  .word encode_12, encode_12_and_hash, decode_12_and_hash, compress_u, compress_v
  .word decompress_u_and_hash, subtract_from_v_and_hash, add_message, extract_message

.macro driver name
  .data
  .word \name
  routine \name
.endm

/* Stands for the list, and spoils all that the list may. */
driver no_hashes
  .for number, 10
    bn.not w[21 + number], zeros
  .endr
  li t0, -1
  ret

begin_hashes hashes
  prf noise_seed, 5, ETA1
  prf noise_seed, 6, ETA2
  .for j, K
    xof 3, j
  .endr
  prf noise_seed, 7, ETA2
end_hashes hashes

/* These follow the list as far as they must. The working polynomial is at `third` meanwhile. */
.macro listed_driver name
  driver \name
  start_hashes hashes
.endm

.macro end_driver
  la next_hash_step, no_hashes
  ret
.endm

.irp kernel, sample_noise, sample_scaled_noise
  listed_driver drive_\kernel
    call \kernel
  end_driver
.endr

listed_driver drive_inverse_ntt_plus_noise
  call sample_noise
  call poly_load, third
  call inverse_ntt_plus_noise
end_driver

.irp kernel, row_product, add_row_product
  listed_driver drive_\kernel
    call sample_noise
    call inverse_ntt_plus_noise
    call poly_load, third
    call \kernel, first
  end_driver
.endr

driver drive_sum_encoded_products
  .for i, K
    call poly_load, second + i * POLY_BYTES
    sum_encoded_products i, first + i * ENCODED_BYTES
  .endr
  ret

.data
.globl factor_bytes
factor_bytes:
  .word FACTOR_BYTES
buffer noise_seed, SEED_BYTES
buffer rho, SEED_BYTES
