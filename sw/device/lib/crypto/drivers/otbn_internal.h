// The part of the OTBN driver that only the library uses.

#ifndef SW_DEVICE_LIB_CRYPTO_DRIVERS_OTBN_INTERNAL_H_
#define SW_DEVICE_LIB_CRYPTO_DRIVERS_OTBN_INTERNAL_H_

#include "sw/device/lib/crypto/drivers/otbn.h"

bool otbn_app_is_loaded(const otbn_app_t* app);

/** otbn_dmem_write(), from any address. */
status_t otbn_dmem_write_unaligned(size_t num_words, const void* src, otbn_addr_t dest);

status_t otbn_dmem_compare(size_t num_words, const uint32_t* words, otbn_addr_t src, bool* equal);

/** Writes a word of `.data` that the app itself restores, so that it still counts as loaded. */
status_t otbn_dmem_set_mode(uint32_t mode, otbn_addr_t dest);

/** Disables the interrupt, for a run that is none of the firmware's business. Says if it was on. */
bool otbn_interrupt_mute(void);

/** One step of waiting. False once OTBN is idle or locked. */
bool otbn_keep_waiting(void);

/** Ends a run that cannot end by itself. OTBN wipes its memories and locks. */
void otbn_abort(void);

#endif  // SW_DEVICE_LIB_CRYPTO_DRIVERS_OTBN_INTERNAL_H_
