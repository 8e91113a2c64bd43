#include "sw/device/lib/runtime/host.h"

#include <stdarg.h>

#include "hw/top_pqc/sw/top_pqc.h"

static void send(uintptr_t address, uint32_t value) { *(volatile uint32_t*)address = value; }

static void print_char(char c) { send(TOP_PQC_HOST_CONSOLE_REG_OFFSET, c); }

static void print_number(uint32_t value, uint32_t base) {
  if (value >= base) print_number(value / base, base);
  print_char("0123456789abcdef"[value % base]);
}

void host_printf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (; *format; ++format) {
    if (*format != '%' || !format[1]) {
      print_char(*format);
      continue;
    }
    switch (*++format) {
      case 's':
        for (const char* text = va_arg(arguments, const char*); *text; ++text) print_char(*text);
        break;
      case 'c':
        print_char(va_arg(arguments, int));
        break;
      case 'd': {
        const int value = va_arg(arguments, int);
        if (value < 0) print_char('-');
        print_number(value < 0 ? -(uint32_t)value : (uint32_t)value, 10);
        break;
      }
      case 'u':
      case 'x':
        print_number(va_arg(arguments, uint32_t), *format == 'x' ? 16 : 10);
        break;
      default:
        print_char(*format);
    }
  }
  va_end(arguments);
}

// The host stops the clock in the cycle after the store. The flush keeps the next load behind that.
void host_yield(void) {
  __asm__ volatile("sw zero, (%0); fence.i" : : "r"(TOP_PQC_HOST_YIELD_REG_OFFSET) : "memory");
}

static _Noreturn void end(uintptr_t address, uint32_t value) {
  for (;;) send(address, value);
}

void host_exit(int status) { end(TOP_PQC_HOST_EXIT_REG_OFFSET, status); }

void host_trap(uint32_t pc) { end(TOP_PQC_HOST_TRAP_REG_OFFSET, pc); }
