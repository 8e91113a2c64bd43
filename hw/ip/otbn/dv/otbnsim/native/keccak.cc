#include "hw/ip/otbn/dv/otbnsim/native/keccak.h"

#include <bit>
#include <utility>

namespace otbnsim {
namespace {

constexpr int kRounds = 24;

// Lane (x, y) is at x + 5y.
using State = std::array<uint64_t, 25>;

// FIPS 202, Algorithm 2.
constexpr auto kRhoOffsets = [] {
  std::array<int, 25> offsets = {};
  for (int t = 0, x = 1, y = 0; t < 24; ++t) {
    offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
  }
  return offsets;
}();

// FIPS 202, Algorithms 5 and 6: rc(t) is the constant term of x^t mod x^8 + x^6 + x^5 + x^4 + 1.
constexpr auto kRoundConstants = [] {
  std::array<uint64_t, kRounds> constants = {};
  uint64_t power = 1;
  for (int t = 0; t < 7 * kRounds; ++t) {
    constants[t / 7] |= (power & 1) << ((1 << t % 7) - 1);
    power = (power << 1) ^ (power >> 7) * 0b1'0111'0001;
  }
  return constants;
}();

// FIPS 202, Algorithm 7. The inner loops are unrolled so that every index is a constant.
void Permute(State& a) {
  for (const uint64_t round_constant : kRoundConstants) {
    uint64_t parity[5];
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];

    State moved;  // After theta, rho and pi.
#pragma GCC unroll 25
    for (int lane = 0; lane < 25; ++lane) {
      const int x = lane % 5, y = lane / 5;
      const uint64_t mixed = a[lane] ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
      moved[y + 5 * ((2 * x + 3 * y) % 5)] = std::rotl(mixed, kRhoOffsets[lane]);
    }

#pragma GCC unroll 25
    for (int lane = 0; lane < 25; ++lane) {
      const int row = lane - lane % 5;
      a[lane] = moved[lane] ^ (~moved[row + (lane + 1) % 5] & moved[row + (lane + 2) % 5]);
    }
    a[0] ^= round_constant;
  }
}

}  // namespace

void Sponge::Absorb(std::span<const uint8_t> bytes) {
  for (const uint8_t byte : bytes) NextByte() ^= byte;
}

void Sponge::Pad(uint8_t suffix) {
  NextByte() ^= suffix;
  position_ = rate_ - 1;
  NextByte() ^= 0x80;
}

void Sponge::Squeeze(std::span<uint8_t> bytes) {
  for (uint8_t& byte : bytes) byte = NextByte();
}

uint8_t& Sponge::NextByte() {
  if (position_ == rate_) {
    Permute(lanes_);
    position_ = 0;
  }
  return reinterpret_cast<uint8_t*>(lanes_.data())[position_++];
}

}  // namespace otbnsim
