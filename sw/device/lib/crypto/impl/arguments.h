// Checks of the caller's structs. Each takes a null pointer, and is false for it.

#ifndef SW_DEVICE_LIB_CRYPTO_IMPL_ARGUMENTS_H_
#define SW_DEVICE_LIB_CRYPTO_IMPL_ARGUMENTS_H_

#include "sw/device/lib/crypto/impl/parameter_sets.h"
#include "sw/device/lib/crypto/include/integrity.h"

bool span_is_sound(const void* data, size_t len, uint32_t ptr_checksum, size_t element_bytes);

// For a buffer of any of the four types.
#define BUF_IS_SOUND(buf) \
  ((buf) != NULL &&       \
   span_is_sound((buf)->data, (buf)->len, (buf)->ptr_checksum, sizeof(*(buf)->data)))
#define BUF_HOLDS(buf, length) (BUF_IS_SOUND(buf) && (buf)->len == (length))

// Whether a struct describes a key of this set. Neither the key nor its checksum is read.
bool public_key_fits(const otcrypto_unblinded_key_t* key, const parameter_set_t* set);
bool private_key_fits(const otcrypto_blinded_key_t* key, const parameter_set_t* set,
                      bool hw_backed);

// The checksum of a struct that fits.
bool public_key_is_intact(const otcrypto_unblinded_key_t* key);
bool private_key_is_intact(const otcrypto_blinded_key_t* key);

static inline bool private_key_is_hw_backed(const otcrypto_blinded_key_t* key) {
  return key != NULL && key->config.hw_backed == kHardenedBoolTrue;
}

/** Makes a verdict false, before anything can fail. */
static inline bool verdict_reset(hardened_bool_t* verdict) {
  if (verdict != NULL) {
    *verdict = kHardenedBoolFalse;
  }
  return verdict != NULL;
}

#endif  // SW_DEVICE_LIB_CRYPTO_IMPL_ARGUMENTS_H_
