/* The key pair that the key manager's key stands for. The app declares pk, rho and tr. */

.include "sw/otbn/crypto/common/sideload.inc"
.include "sw/otbn/crypto/mldsa/keygen.inc"

.macro derive_key
  derive_seeds 204, seed
  generate_key
.endm

/* Signing reads the key K before it writes to the scratchpad. */
intermediate seed, SEED_BYTES
intermediate key, SEED_BYTES

.bss
buffer packed_s1, L * S_BYTES
buffer packed_s2, K * S_BYTES
buffer packed_t0, K * T0_BYTES
