#ifndef SW_DEVICE_LIB_BASE_STATUS_H_
#define SW_DEVICE_LIB_BASE_STATUS_H_

#include <stdbool.h>
#include <stdint.h>

/** How a call ended. Errors are negative. */
typedef struct status {
  int32_t value;
} status_t;

static inline bool status_ok(status_t status) { return status.value >= 0; }

#endif  // SW_DEVICE_LIB_BASE_STATUS_H_
