#include "sw/device/lib/crypto/include/key_transport.h"

#include "sw/device/lib/crypto/drivers/words.h"
#include "sw/device/lib/crypto/impl/arguments.h"
#include "sw/device/lib/crypto/impl/status.h"

static bool holds_its_key(const otcrypto_blinded_key_t* key) {
  const parameter_set_t* set = key != NULL ? parameter_set_of(key->config.key_mode) : NULL;
  return set != NULL && private_key_fits(key, set, /*hw_backed=*/false);
}

static bool overlaps_in_part(const void* encoded, const otcrypto_blinded_key_t* key) {
  uintptr_t distance = (uintptr_t)encoded - (uintptr_t)key->keyblob;
  return distance != 0 && (distance < key->keyblob_length || -distance < key->keyblob_length);
}

otcrypto_status_t otcrypto_pqc_import_private_key(const otcrypto_const_byte_buf_t* encoded,
                                                  otcrypto_blinded_key_t* private_key) {
  if (!holds_its_key(private_key) || !BUF_HOLDS(encoded, private_key->keyblob_length) ||
      overlaps_in_part(encoded->data, private_key)) {
    return OTCRYPTO_BAD_ARGS;
  }
  words_copy_secret(private_key->keyblob, encoded->data, encoded->len / 4);
  private_key->checksum = otcrypto_integrity_blinded_checksum(private_key);
  return OTCRYPTO_OK;
}

otcrypto_status_t otcrypto_pqc_export_private_key(const otcrypto_blinded_key_t* private_key,
                                                  otcrypto_byte_buf_t* encoded) {
  if (!holds_its_key(private_key) || !BUF_HOLDS(encoded, private_key->keyblob_length) ||
      overlaps_in_part(encoded->data, private_key) ||
      private_key->config.exportable != kHardenedBoolTrue || !private_key_is_intact(private_key)) {
    return OTCRYPTO_BAD_ARGS;
  }
  words_copy_secret(encoded->data, private_key->keyblob, encoded->len / 4);
  return OTCRYPTO_OK;
}
