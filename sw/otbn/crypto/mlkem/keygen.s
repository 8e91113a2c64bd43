/**
 * Makes a key pair.
 *
 * @param[in]  seed_d, seed_z
 * @param[out] ek, dk
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"
.include "sw/otbn/crypto/mlkem/keygen.inc"

begin_app has_seeds=1
  draw seed_d, another_follows=1
  generate_key
  draw seed_z
  finish_hashes keygen_hashes
  hash_release
  ecall

.bss
buffer seed_d, SEED_BYTES
decapsulation_key
