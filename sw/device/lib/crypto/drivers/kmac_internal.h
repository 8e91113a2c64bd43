// The part of the KMAC driver that only the library uses.

#ifndef SW_DEVICE_LIB_CRYPTO_DRIVERS_KMAC_INTERNAL_H_
#define SW_DEVICE_LIB_CRYPTO_DRIVERS_KMAC_INTERNAL_H_

#include "sw/device/lib/crypto/drivers/kmac.h"

/** AsyncIncomplete if software or OTBN is using the block. */
status_t kmac_check_idle(void);

bool kmac_is_locked(void);

/** Whether software has a hash in progress, which stalls OTBN. */
bool kmac_is_held(void);

#endif  // SW_DEVICE_LIB_CRYPTO_DRIVERS_KMAC_INTERNAL_H_
