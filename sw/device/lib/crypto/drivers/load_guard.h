// Survives the load of a damaged word from DMEM. OTBN passes such a word on, and Ibex would trap
// with half an output copied and the key still in DMEM.

#ifndef SW_DEVICE_LIB_CRYPTO_DRIVERS_LOAD_GUARD_H_
#define SW_DEVICE_LIB_CRYPTO_DRIVERS_LOAD_GUARD_H_

#include "sw/device/lib/crypto/drivers/link_names.h"
#include "sw/device/lib/crypto/impl/status.h"

/** From here on, a load that faults is skipped, and interrupts wait. Guards do not nest. */
void load_guard_begin(void);

/** InternalError if a load was skipped. */
status_t load_guard_end(void);

#endif  // SW_DEVICE_LIB_CRYPTO_DRIVERS_LOAD_GUARD_H_
