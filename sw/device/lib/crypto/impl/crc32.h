#ifndef SW_DEVICE_LIB_CRYPTO_IMPL_CRC32_H_
#define SW_DEVICE_LIB_CRYPTO_IMPL_CRC32_H_

#include <stddef.h>
#include <stdint.h>

#include "sw/device/lib/crypto/drivers/link_names.h"

/**
 * zlib's crc32(), over little-endian words: continues from `crc`, which is 0 at first.
 *
 * No time or address depends on the words, and none stays in a register.
 */
uint32_t crc32_words(uint32_t crc, const uint32_t* words, size_t count);

/** The same while copying them. `count` is a multiple of 8. */
uint32_t crc32_copy(uint32_t crc, uint32_t* to, const volatile uint32_t* from, size_t count);

#endif  // SW_DEVICE_LIB_CRYPTO_IMPL_CRC32_H_
