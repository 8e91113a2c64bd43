#ifndef SW_DEVICE_LIB_CRYPTO_IMPL_INTEGRITY_H_
#define SW_DEVICE_LIB_CRYPTO_IMPL_INTEGRITY_H_

#include "sw/device/lib/crypto/drivers/link_names.h"
#include "sw/device/lib/crypto/include/integrity.h"

/** Copies the blob and sets the checksum, in one pass. */
void private_key_fill(otcrypto_blinded_key_t* key, const volatile uint32_t* from);

#endif  // SW_DEVICE_LIB_CRYPTO_IMPL_INTEGRITY_H_
