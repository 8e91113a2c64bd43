// Ibex's cycle counter and interrupts.

#ifndef SW_DEVICE_LIB_RUNTIME_IBEX_H_
#define SW_DEVICE_LIB_RUNTIME_IBEX_H_

#include <stdbool.h>
#include <stdint.h>

// The low word of the count, which stands still while Ibex sleeps in wait_for_interrupt.
static inline uint32_t ibex_mcycle_read(void) {
  uint32_t cycles;
  __asm__ volatile("csrr %0, mcycle" : "=r"(cycles) : : "memory");
  return cycles;
}

// `irq` is one of TOP_PQC_IRQ_*.
static inline void irq_line_ctrl(uint32_t irq, bool enable) {
  if (enable) {
    __asm__ volatile("csrs mie, %0" : : "r"(1u << irq) : "memory");
  } else {
    __asm__ volatile("csrc mie, %0" : : "r"(1u << irq) : "memory");
  }
}

static inline void irq_global_ctrl(bool enable) {
  if (enable) {
    __asm__ volatile("csrsi mstatus, 8" : : : "memory");
  } else {
    __asm__ volatile("csrci mstatus, 8" : : : "memory");
  }
}

// Sleeps until an enabled line is high, even with interrupts globally off.
static inline void wait_for_interrupt(void) { __asm__ volatile("wfi" : : : "memory"); }

// A program that takes interrupts defines this, and clears their cause in it.
void irq_handler(uint32_t irq);

#endif  // SW_DEVICE_LIB_RUNTIME_IBEX_H_
