// The checksums of buffers and key structs. They catch accidents and faults, not forgery.

#ifndef SW_DEVICE_LIB_CRYPTO_INCLUDE_INTEGRITY_H_
#define SW_DEVICE_LIB_CRYPTO_INCLUDE_INTEGRITY_H_

#include "sw/device/lib/crypto/include/datatypes.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A buffer's `ptr_checksum`. */
static inline uint32_t otcrypto_integrity_buf_checksum(const void* data, size_t len) {
  return 0x5a3 + (uint32_t)(uintptr_t)data + (uint32_t)len;
}

/** A buffer of one of the four types. Evaluates `data` and `len` twice. */
#define OTCRYPTO_MAKE_BUF(type, data, len) \
  ((type){(data), (len), otcrypto_integrity_buf_checksum((data), (len))})

static inline otcrypto_byte_buf_t otcrypto_make_byte_buf(uint8_t* data, size_t len) {
  return OTCRYPTO_MAKE_BUF(otcrypto_byte_buf_t, data, len);
}

static inline otcrypto_const_byte_buf_t otcrypto_make_const_byte_buf(const uint8_t* data,
                                                                     size_t len) {
  return OTCRYPTO_MAKE_BUF(otcrypto_const_byte_buf_t, data, len);
}

static inline otcrypto_word32_buf_t otcrypto_make_word32_buf(uint32_t* data, size_t len) {
  return OTCRYPTO_MAKE_BUF(otcrypto_word32_buf_t, data, len);
}

static inline otcrypto_const_word32_buf_t otcrypto_make_const_word32_buf(const uint32_t* data,
                                                                         size_t len) {
  return OTCRYPTO_MAKE_BUF(otcrypto_const_word32_buf_t, data, len);
}

/** zlib's CRC-32 of `key_mode`, `key_length` and the key. 0 if a pointer is null. */
uint32_t otcrypto_integrity_unblinded_checksum(const otcrypto_unblinded_key_t* key);

/** zlib's CRC-32 of `config`, `keyblob_length` and the blob. 0 if a pointer is null. */
uint32_t otcrypto_integrity_blinded_checksum(const otcrypto_blinded_key_t* key);

#ifdef __cplusplus
}
#endif

#endif  // SW_DEVICE_LIB_CRYPTO_INCLUDE_INTEGRITY_H_
