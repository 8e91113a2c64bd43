// Upstream OpenTitan's URND: Raddum's cut-down Trivium, seeded as in upstream's simulator.

#pragma once

#include <cstdint>

#include "hw/ip/otbn/dv/otbnsim/native/wide.h"

namespace otbnsim {

// It catches up when read. No tap is within 64 bits of the newest, so 64 steps go at once.
class Bivium {
 public:
  // 256 bits of output, from a bit of a cycle on. Each read must be of a later cycle.
  Wide Read(uint64_t cycle, unsigned first_bit = 0) {
    const uint64_t position = kBitsPerCycle * cycle + first_bit;
    Wide value;
    uint64_t low = Output(position / 64);
    for (uint64_t& quarter : value) {
      const uint64_t high = Output(words_ + 1);
      quarter = (Uint128{high} << 64 | low) >> position % 64;
      low = high;
    }
    return value;
  }

  void CatchUp(uint64_t cycle) { Output(kBitsPerCycle * cycle / 64); }

 private:
  static constexpr uint64_t kBitsPerCycle = 389;

  // A shift register, oldest bit lowest.
  template <int kLength>
  struct Register {
    // From the bits of the seed that start at `first`, which is the newest.
    static constexpr Register Seeded(int first) {
      Uint128 bits = 0;
      for (int at = first; at < first + kLength; ++at) {
        bits = bits << 1 | (0x11111111u * (at / 32 + 1) >> at % 32 & 1);
      }
      return {static_cast<uint64_t>(bits), static_cast<uint64_t>(bits >> 64)};
    }

    uint64_t From(int bit) const { return low >> bit | high << (64 - bit); }
    void Push(uint64_t word) { *this = {high | word << (kLength - 64), word >> (128 - kLength)}; }

    uint64_t low, high;
  };

  uint64_t Output(uint64_t word) {
    auto a = a_;
    auto b = b_;
    for (uint64_t left = word - words_; left; --left) {
      const uint64_t new_a = b.low ^ b.From(15) ^ a.From(24) ^ (b.From(1) & b.From(2));
      b.Push(a.low ^ a.From(27) ^ b.From(6) ^ (a.From(1) & a.From(2)));
      a.Push(new_a);
    }
    a_ = a;
    b_ = b;
    words_ = word;
    return a.low ^ a.From(27) ^ b.low ^ b.From(15);
  }

  Register<93> a_ = Register<93>::Seeded(0);
  Register<84> b_ = Register<84>::Seeded(93);
  uint64_t words_ = 0;
};

}  // namespace otbnsim
