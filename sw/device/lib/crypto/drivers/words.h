// Moves whole words, to and from memory or a block's window. No time depends on their values.

#ifndef SW_DEVICE_LIB_CRYPTO_DRIVERS_WORDS_H_
#define SW_DEVICE_LIB_CRYPTO_DRIVERS_WORDS_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sw/device/lib/crypto/drivers/link_names.h"

/** Either side may be unaligned if it is memory: Ibex splits such an access. */
void words_copy(volatile void* to, const volatile void* from, size_t count);

/**
 * The same, and no word stays in a register or reaches the stack. Interrupts wait meanwhile, since
 * a handler would save the registers there.
 */
void words_copy_secret(volatile void* to, const volatile void* from, size_t count);

void words_fill(volatile uint32_t* to, uint32_t value, size_t count);

bool words_equal(const volatile uint32_t* left, const uint32_t* right, size_t count);

#endif  // SW_DEVICE_LIB_CRYPTO_DRIVERS_WORDS_H_
