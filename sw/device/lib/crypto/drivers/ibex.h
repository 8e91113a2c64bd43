// What the library needs from the core. It runs in machine mode.

#ifndef SW_DEVICE_LIB_CRYPTO_DRIVERS_IBEX_H_
#define SW_DEVICE_LIB_CRYPTO_DRIVERS_IBEX_H_

#include <stdint.h>

enum { kIbexMstatusMie = 1 << 3 };

static inline volatile uint32_t* ibex_mmio(uintptr_t address) {
  return (volatile uint32_t*)address;
}

/** Holds interrupts back. Returns the argument for ibex_interrupts_restore(). */
static inline uint32_t ibex_interrupts_hold(void) {
  uint32_t mstatus;
  __asm__ volatile("csrrci %0, mstatus, %1" : "=r"(mstatus) : "i"(kIbexMstatusMie) : "memory");
  return mstatus & kIbexMstatusMie;
}

static inline void ibex_interrupts_restore(uint32_t held) {
  __asm__ volatile("csrs mstatus, %0" : : "r"(held) : "memory");
}

/** Sleeps until an interrupt is pending, even one that is held back. */
static inline void ibex_sleep(void) { __asm__ volatile("wfi" : : : "memory"); }

#endif  // SW_DEVICE_LIB_CRYPTO_DRIVERS_IBEX_H_
