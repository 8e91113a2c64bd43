#include "sw/device/lib/runtime/memory.h"

#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word_t;

void* memcpy(void* restrict dest, const void* restrict src, size_t size) {
  return memmove(dest, src, size);
}

void* memmove(void* dest, const void* src, size_t size) {
  uint8_t* to = dest;
  const uint8_t* from = src;
  if ((uintptr_t)to - (uintptr_t)from < size) {
    while (size--) to[size] = from[size];
    return dest;
  }
  if (((uintptr_t)to | (uintptr_t)from) % 4 == 0) {
    for (; size >= 4; size -= 4, to += 4, from += 4) *(word_t*)to = *(const word_t*)from;
  }
  while (size--) *to++ = *from++;
  return dest;
}

void* memset(void* dest, int value, size_t size) {
  uint8_t* to = dest;
  if ((uintptr_t)to % 4 == 0) {
    for (; size >= 4; size -= 4, to += 4) *(word_t*)to = (uint8_t)value * 0x01010101u;
  }
  while (size--) *to++ = value;
  return dest;
}

int memcmp(const void* a, const void* b, size_t size) {
  for (const uint8_t *x = a, *y = b; size--; ++x, ++y) {
    if (*x != *y) return *x - *y;
  }
  return 0;
}
