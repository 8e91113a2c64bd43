// Talks to whoever runs the SoC.

#ifndef SW_DEVICE_LIB_RUNTIME_HOST_H_
#define SW_DEVICE_LIB_RUNTIME_HOST_H_

#include <stdint.h>

// Knows %s, %c, %d, %u, %x and %%, without widths.
__attribute__((format(printf, 1, 2))) void host_printf(const char* format, ...);

// Returns once the host has had its turn, in which it may read and write any variable.
void host_yield(void);

_Noreturn void host_exit(int status);

// Ends the program for a fault at `pc`. The console's last line names the cause.
_Noreturn void host_trap(uint32_t pc);

#define CHECK(condition)                                                        \
  do {                                                                          \
    if (!(condition)) {                                                         \
      host_printf("%s:%d: CHECK(%s) failed\n", __FILE__, __LINE__, #condition); \
      host_exit(1);                                                             \
    }                                                                           \
  } while (0)

#endif  // SW_DEVICE_LIB_RUNTIME_HOST_H_
