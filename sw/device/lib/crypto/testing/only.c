// A program that needs FUNCTION and nothing else of the library.

#include "sw/device/lib/crypto/include/otcrypto.h"

int main(void) {
  __asm__ volatile("" : : "r"(FUNCTION));
  return 0;
}
