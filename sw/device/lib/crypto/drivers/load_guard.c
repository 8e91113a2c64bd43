#include "sw/device/lib/crypto/drivers/load_guard.h"

#include "sw/device/lib/crypto/drivers/ibex.h"

enum { kLoadAccessFault = 5 };

static struct {
  uint32_t mtvec;
  uint32_t mscratch;
  uint32_t interrupts;
} saved;

// It borrows one register and no stack, since the others may hold secrets. Any other exception
// happens again, with the firmware's own vector.
__attribute__((naked, aligned(256))) static void skip_load(void) {
  __asm__(
      "  csrw mscratch, t0\n"
      "  csrr t0, mcause\n"
      "  addi t0, t0, -%[cause]\n"
      "  beqz t0, 1f\n"
      "  lw   t0, %[mtvec]\n"
      "  csrw mtvec, t0\n"
      "  j    4f\n"
      "1:\n"
      "  csrr t0, mepc\n"
      "  lbu  t0, 0(t0)\n"  // A compressed load's lowest bits are 00, and the others' 11.
      "  andi t0, t0, 2\n"
      "  bnez t0, 2f\n"
      "  csrr t0, mepc\n"
      "  addi t0, t0, 2\n"
      "  j    3f\n"
      "2:\n"
      "  csrr t0, mepc\n"
      "  addi t0, t0, 4\n"
      "3:\n"
      "  csrw mepc, t0\n"
      "4:\n"
      "  csrr t0, mscratch\n"
      "  mret\n"
      :
      : [cause] "i"(kLoadAccessFault), [mtvec] "i"(&saved.mtvec));
}

void load_guard_begin(void) {
  saved.interrupts = ibex_interrupts_hold();
  __asm__ volatile(
      "csrrw %0, mtvec, %2\n"
      "csrr  %1, mscratch\n"
      "csrw  mcause, zero\n"
      : "=&r"(saved.mtvec), "=&r"(saved.mscratch)
      : "r"(skip_load)
      : "memory");
}

status_t load_guard_end(void) {
  uint32_t cause;
  __asm__ volatile(
      "csrw mtvec, %1\n"
      "csrw mscratch, %2\n"
      "csrr %0, mcause\n"
      : "=r"(cause)
      : "r"(saved.mtvec), "r"(saved.mscratch)
      : "memory");
  ibex_interrupts_restore(saved.interrupts);
  return cause == 0 ? OTCRYPTO_OK : OTCRYPTO_RECOV_ERR;
}
