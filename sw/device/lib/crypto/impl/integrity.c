#include "sw/device/lib/crypto/impl/integrity.h"

#include "sw/device/lib/crypto/drivers/ibex.h"
#include "sw/device/lib/crypto/impl/crc32.h"

#define CRC32_OF(...) \
  crc32_words(0, (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

uint32_t otcrypto_integrity_unblinded_checksum(const otcrypto_unblinded_key_t* key) {
  if (key == NULL || key->key == NULL) {
    return 0;
  }
  return crc32_words(CRC32_OF(key->key_mode, key->key_length), key->key, key->key_length / 4);
}

static uint32_t crc32_of_members(const otcrypto_blinded_key_t* key) {
  const otcrypto_key_config_t* config = &key->config;
  return CRC32_OF(config->version, config->key_mode, config->key_length, config->hw_backed,
                  config->keymgr_dpe_slot_idx, config->exportable, config->security_level,
                  key->keyblob_length);
}

// These two hold interrupts back, as a handler would save words of the key on the stack.

uint32_t otcrypto_integrity_blinded_checksum(const otcrypto_blinded_key_t* key) {
  if (key == NULL || key->keyblob == NULL) {
    return 0;
  }
  uint32_t held = ibex_interrupts_hold();
  uint32_t crc = crc32_words(crc32_of_members(key), key->keyblob, key->keyblob_length / 4);
  ibex_interrupts_restore(held);
  return crc;
}

void private_key_fill(otcrypto_blinded_key_t* key, const volatile uint32_t* from) {
  uint32_t held = ibex_interrupts_hold();
  key->checksum = crc32_copy(crc32_of_members(key), key->keyblob, from, key->keyblob_length / 4);
  ibex_interrupts_restore(held);
}
