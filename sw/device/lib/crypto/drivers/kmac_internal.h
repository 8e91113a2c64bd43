// The part of the KMAC driver that only the library uses.

#ifndef SW_DEVICE_LIB_CRYPTO_DRIVERS_KMAC_INTERNAL_H_
#define SW_DEVICE_LIB_CRYPTO_DRIVERS_KMAC_INTERNAL_H_

#include "sw/device/lib/crypto/drivers/kmac.h"
#include "sw/device/lib/crypto/drivers/link_names.h"

/** AsyncIncomplete if software or OTBN is using the block. */
status_t kmac_check_idle(void);

bool kmac_is_locked(void);

/** While the hash in progress is reserved, kmac_absorb() and kmac_finish() give BadArgs. */
void kmac_reserve(bool reserve);

/** Whether software has a hash in progress, which stalls OTBN. */
bool kmac_is_held(void);

#endif  // SW_DEVICE_LIB_CRYPTO_DRIVERS_KMAC_INTERNAL_H_
