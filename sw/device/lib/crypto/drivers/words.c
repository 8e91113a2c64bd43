#include "sw/device/lib/crypto/drivers/words.h"

#include "sw/device/lib/crypto/drivers/ibex.h"

enum { kBurstWords = 16 };

// In assembly, as C can promise neither unaligned word accesses nor where the data has been. Loads
// and stores alternate, one word apart: no store waits for its load, nor a block for its turn.
void words_copy(volatile void* to, const volatile void* from, size_t count) {
  uintptr_t end = (uintptr_t)from + 4 * count;
  uintptr_t bursts_end = end - 4 * (count % kBurstWords);
  uint32_t even, odd;
  __asm__ volatile(
      "  beq  %[from], %[bursts_end], 2f\n"
      "1:\n"
      "  lw   %[even], 0(%[from])\n"
      "  lw   %[odd], 4(%[from])\n"
      "  .set .Loffset, 0\n"
      "  .rept %[burst] / 8 - 1\n"
      "    sw %[even], .Loffset(%[to])\n"
      "    lw %[even], .Loffset + 8(%[from])\n"
      "    sw %[odd], .Loffset + 4(%[to])\n"
      "    lw %[odd], .Loffset + 12(%[from])\n"
      "    .set .Loffset, .Loffset + 8\n"
      "  .endr\n"
      "  sw   %[even], .Loffset(%[to])\n"
      "  addi %[from], %[from], %[burst]\n"
      "  sw   %[odd], .Loffset + 4(%[to])\n"
      "  addi %[to], %[to], %[burst]\n"
      "  bne  %[from], %[bursts_end], 1b\n"
      "2:\n"
      "  beq  %[from], %[end], 4f\n"
      "3:\n"
      "  lw   %[even], 0(%[from])\n"
      "  addi %[from], %[from], 4\n"
      "  sw   %[even], 0(%[to])\n"
      "  addi %[to], %[to], 4\n"
      "  bne  %[from], %[end], 3b\n"
      "4:\n"
      "  li   %[even], 0\n"
      "  li   %[odd], 0\n"
      : [to] "+&r"(to), [from] "+&r"(from), [even] "=&r"(even), [odd] "=&r"(odd)
      : [end] "r"(end), [bursts_end] "r"(bursts_end), [burst] "i"(4 * kBurstWords)
      : "memory");
}

void words_copy_secret(volatile void* to, const volatile void* from, size_t count) {
  uint32_t held = ibex_interrupts_hold();
  words_copy(to, from, count);
  ibex_interrupts_restore(held);
}

void words_fill(volatile uint32_t* to, uint32_t value, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    to[i] = value;
  }
}

bool words_equal(const volatile uint32_t* left, const uint32_t* right, size_t count) {
  uint32_t difference = 0;
  for (size_t i = 0; i < count; ++i) {
    difference |= left[i] ^ right[i];
  }
  return difference == 0;
}
