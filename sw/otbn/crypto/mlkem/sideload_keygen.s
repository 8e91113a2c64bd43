/**
 * Gives the public half of the sideloaded key pair.
 *
 * @param[out] ek, ek_hash
 */

.include "sw/otbn/crypto/mlkem/mlkem.inc"
.include "sw/otbn/crypto/mlkem/sideload.inc"

begin_app
  derive_key
  end_sideload_app ek, EK_BYTES, ek_hash, SEED_BYTES
