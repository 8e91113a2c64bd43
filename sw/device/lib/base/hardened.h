#ifndef SW_DEVICE_LIB_BASE_HARDENED_H_
#define SW_DEVICE_LIB_BASE_HARDENED_H_

/** A boolean that a few flipped bits cannot turn. Both values are nonzero, so compare with one. */
typedef enum hardened_bool {
  kHardenedBoolTrue = 0x739,
  kHardenedBoolFalse = 0x1d4,
} hardened_bool_t;

#endif  // SW_DEVICE_LIB_BASE_HARDENED_H_
