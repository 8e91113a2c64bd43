#include "sw/device/lib/crypto/impl/arguments.h"

bool span_is_sound(const void* data, size_t len, uint32_t ptr_checksum, size_t element_bytes) {
  uintptr_t address = (uintptr_t)data;
  bool wraps = address + len < address;
  return (data != NULL || len == 0) && (address & (element_bytes - 1)) == 0 && !wraps &&
         ptr_checksum == otcrypto_integrity_buf_checksum(data, len);
}

static bool points_to_words(const void* data) { return data != NULL && (uintptr_t)data % 4 == 0; }

bool public_key_fits(const otcrypto_unblinded_key_t* key, const parameter_set_t* set) {
  return key != NULL && key->key_mode == set->key_mode &&
         key->key_length == set->public_key_bytes && points_to_words(key->key);
}

static bool options_are_known(const otcrypto_key_config_t* config) {
  otcrypto_key_security_level_t level = config->security_level;
  return (config->version == kOtcryptoLibVersion1 || config->version == kOtcryptoLibVersion2) &&
         (config->exportable == kHardenedBoolTrue || config->exportable == kHardenedBoolFalse) &&
         (level == kOtcryptoKeySecurityLevelLow || level == kOtcryptoKeySecurityLevelMedium ||
          level == kOtcryptoKeySecurityLevelHigh);
}

bool private_key_fits(const otcrypto_blinded_key_t* key, const parameter_set_t* set,
                      bool hw_backed) {
  size_t blob_bytes = hw_backed ? kOtcryptoPqcHwBackedKeyblobBytes : set->private_key_bytes;
  return key != NULL && options_are_known(&key->config) && key->config.key_mode == set->key_mode &&
         key->config.key_length == set->private_key_bytes &&
         key->config.hw_backed == (hw_backed ? kHardenedBoolTrue : kHardenedBoolFalse) &&
         key->keyblob_length == blob_bytes && points_to_words(key->keyblob);
}

bool public_key_is_intact(const otcrypto_unblinded_key_t* key) {
  return key->checksum == otcrypto_integrity_unblinded_checksum(key);
}

bool private_key_is_intact(const otcrypto_blinded_key_t* key) {
  return key->checksum == otcrypto_integrity_blinded_checksum(key);
}
