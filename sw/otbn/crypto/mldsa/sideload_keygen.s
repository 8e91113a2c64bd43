/**
 * Gives the public half of the sideloaded key pair.
 *
 * @param[out] pk, tr
 */

.include "sw/otbn/crypto/mldsa/mldsa.inc"
.include "sw/otbn/crypto/mldsa/sideload.inc"

begin_app
  derive_key
  end_sideload_app pk, PK_BYTES, tr, HASH_BYTES

.bss
public_key
part rho, pk, SEED_BYTES
buffer tr, HASH_BYTES

.section .scratchpad
buffer intermediates, INTERMEDIATE_BYTES
