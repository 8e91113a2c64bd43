// Arithmetic on 256-bit values.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace otbnsim {

static_assert(std::endian::native == std::endian::little, "Wide values are copied as bytes");

using Uint128 = unsigned __int128;

// Four 64-bit quarters, lowest first.
using Wide = std::array<uint64_t, 4>;

inline bool IsZero(const Wide& a) { return !(a[0] | a[1] | a[2] | a[3]); }

// The low 256 bits of a sum or difference, and its carry or borrow.
struct Sum {
  Wide value;
  bool carry;
};

inline Sum Add(const Wide& a, const Wide& b, bool carry = false) {
  Wide value;
  for (int i = 0; i < 4; ++i) {
    const Uint128 exact = Uint128{a[i]} + b[i] + carry;
    value[i] = exact;
    carry = exact >> 64;
  }
  return {value, carry};
}

inline Sum Subtract(const Wide& a, const Wide& b, bool borrow = false) {
  const Sum sum = Add(a, {~b[0], ~b[1], ~b[2], ~b[3]}, !borrow);
  return {sum.value, !sum.carry};
}

// 256 bits of `high` above `low`, from bit `shift` (0..256) up.
inline Wide Funnel(const Wide& high, const Wide& low, unsigned shift) {
  const uint64_t quarters[] = {low[0],  low[1],  low[2],  low[3], high[0],
                               high[1], high[2], high[3], 0};
  const uint64_t* from = quarters + shift / 64;
  Wide result;
  for (int i = 0; i < 4; ++i) result[i] = (Uint128{from[i + 1]} << 64 | from[i]) >> shift % 64;
  return result;
}

// A wide value as a vector of unsigned elements.
template <typename Element>
using Lanes = std::array<Element, sizeof(Wide) / sizeof(Element)>;

template <typename Element>
Lanes<Element> Split(const Wide& value) {
  Lanes<Element> lanes;
  std::memcpy(&lanes, &value, sizeof value);
  return lanes;
}

template <typename Element>
Wide Join(const Lanes<Element>& lanes) {
  return std::bit_cast<Wide>(lanes);
}

}  // namespace otbnsim
