// The part of the OTBN driver that only the library uses.

#ifndef SW_DEVICE_LIB_CRYPTO_DRIVERS_OTBN_INTERNAL_H_
#define SW_DEVICE_LIB_CRYPTO_DRIVERS_OTBN_INTERNAL_H_

#include "hw/top_pqc/sw/top_pqc.h"
#include "sw/device/lib/crypto/drivers/ibex.h"
#include "sw/device/lib/crypto/drivers/link_names.h"
#include "sw/device/lib/crypto/drivers/otbn.h"

bool otbn_app_is_loaded(const otbn_app_t* app);

/**
 * DMEM itself, for a caller that has found OTBN idle and its app loaded. If OTBN locks meanwhile,
 * writes are dropped and reads give zeros, which the next command reports.
 */
static inline volatile uint32_t* otbn_dmem_window(otbn_addr_t address) {
  return ibex_mmio(TOP_PQC_OTBN_BASE_ADDR + OTBN_DMEM_REG_OFFSET + address);
}

/** Declares that the writes through that window have left the app as it was. */
void otbn_dmem_window_close(void);

/** Whether the public functions have written to DMEM or started a run since the last such call. */
bool otbn_take_disturbance(void);

/** Disables the interrupt, for a run that is none of the firmware's business. Says if it was on. */
bool otbn_interrupt_mute(void);

/** One step of waiting. False once OTBN is idle or locked. */
bool otbn_keep_waiting(void);

/** Ends a run that cannot end by itself. OTBN wipes its memories and locks. */
void otbn_abort(void);

#endif  // SW_DEVICE_LIB_CRYPTO_DRIVERS_OTBN_INTERNAL_H_
