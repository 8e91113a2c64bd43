// The four functions of <string.h> that a compiler may call even in a freestanding program.

#ifndef SW_DEVICE_LIB_RUNTIME_MEMORY_H_
#define SW_DEVICE_LIB_RUNTIME_MEMORY_H_

#include <stddef.h>

void* memcpy(void* restrict dest, const void* restrict src, size_t size);
void* memmove(void* dest, const void* src, size_t size);
void* memset(void* dest, int value, size_t size);
// Not constant-time.
int memcmp(const void* a, const void* b, size_t size);

#endif  // SW_DEVICE_LIB_RUNTIME_MEMORY_H_
