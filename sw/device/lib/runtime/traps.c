// Where start.S sends interrupts and exceptions.

#include "sw/device/lib/runtime/host.h"
#include "sw/device/lib/runtime/ibex.h"

#define READ_CSR(name)                                \
  ({                                                  \
    uint32_t value;                                   \
    __asm__ volatile("csrr %0, " name : "=r"(value)); \
    value;                                            \
  })

__attribute__((weak)) void irq_handler(uint32_t irq) {
  host_printf("\ninterrupt %u has no handler\n", irq);
  host_trap(READ_CSR("mepc"));
}

__attribute__((interrupt)) void ibex_interrupt(void) { irq_handler(READ_CSR("mcause") % 32); }

static const char* exception_name(uint32_t cause) {
  switch (cause) {
    case 1:
      return "instruction access fault";
    case 2:
      return "illegal instruction";
    case 3:
      return "breakpoint";
    case 5:
      return "load access fault";
    case 7:
      return "store access fault";
    default:
      return "environment call";
  }
}

_Noreturn void ibex_exception(void) {
  host_printf("\n%s, mtval 0x%x\n", exception_name(READ_CSR("mcause")), READ_CSR("mtval"));
  host_trap(READ_CSR("mepc"));
}
