// The instructions for the two moduli of ML-KEM and ML-DSA.

#include <algorithm>
#include <bit>

#include "hw/ip/otbn/dv/otbnsim/native/semantics.h"

namespace otbnsim {
namespace {

// Arithmetic modulo q on the low bits of elements.
template <typename ElementType, typename Double, ElementType kModulus>
struct Ring {
  using Element = ElementType;
  using Vector = Lanes<Element>;
  static constexpr Element kQ = kModulus, kMask = std::bit_ceil(kModulus) - 1;
  static constexpr size_t kCount = sizeof(Wide) / sizeof(Element);

  static Double Product(Element a, Element b) { return Double(a & kMask) * Double(b & kMask); }

  // `term` is reduced. Each result is corrected once, so it is reduced only if `a` was.
  static Element Plus(Element a, Element term) {
    const Element sum = (a & kMask) + term;
    return sum >= kQ ? sum - kQ : sum;
  }
  static Element Minus(Element a, Element term) {
    return (a & kMask) - term + ((a & kMask) < term ? kQ : 0);
  }

  static Vector Map(const Wide& a, const Wide& b, auto compute) {
    Vector x = Split<Element>(a);
    const Vector y = Split<Element>(b);
#pragma GCC unroll 1  // Unrolled first, the loop would not be vectorised.
    for (size_t i = 0; i < kCount; ++i) x[i] = compute(x[i], y[i]);
    return x;
  }

  static Wide ReducedProducts(const Wide& a, const Wide& b) {
    return Join(Map(a, b, [](Element x, Element y) { return Product(x, y) % kQ; }));
  }
};

using MlDsa = Ring<uint32_t, uint64_t, 8380417>;
using MlKem = Ring<uint16_t, uint32_t, 3329>;

enum Order { kAsIs, kZip, kUnzip };

void Load(Machine& m, const Operands& o) {
  const uint32_t address = m.x[o.xa] + o.imm;
  StopOn(m.AddressErrors<Wide>(address));
  m.w[o.wd] = m.Load<Wide>(address);
  if (o.inc_a) m.SetX(o.xa, m.x[o.xa] + sizeof(Wide));
}

void Store(Machine& m, const Operands& o) {
  const uint32_t address = m.x[o.xa] + o.imm;
  StopOn(m.AddressErrors<Wide>(address));
  m.Store(address, m.w[o.wb]);
  if (o.inc_a) m.SetX(o.xa, m.x[o.xa] + sizeof(Wide));
}

template <typename R>
void Multiply(Machine& m, const Operands& o) {
  m.w[o.wd] = R::ReducedProducts(m.w[o.wa], m.w[o.wb]);
}

template <typename R>
void MultiplyLow(Machine& m, const Operands& o) {
  m.w[o.wd] = Join(R::Map(m.w[o.wa], m.w[o.wb], R::Product));
}

template <typename R>
void MultiplyAdd(Machine& m, const Operands& o) {
  m.w[o.wd] = Join(R::Map(m.w[o.wa], R::ReducedProducts(m.w[o.wb], m.w[o.wz]), R::Plus));
}

template <typename R>
void WritePair(Machine& m, const Operands& o, int order, const typename R::Vector& x,
               const typename R::Vector& y) {
  using Pair = std::array<typename R::Element, 2 * R::kCount>;
  const auto before = std::bit_cast<Pair>(std::array{x, y});
  Pair after = before;
  if (order == kZip) {
    for (size_t i = 0; i < R::kCount; ++i) after[2 * i] = x[i], after[2 * i + 1] = y[i];
  } else if (order == kUnzip) {
    for (size_t i = 0; i < R::kCount; ++i) {
      after[i] = before[2 * i], after[R::kCount + i] = before[2 * i + 1];
    }
  }
  const auto halves = std::bit_cast<std::array<Wide, 2>>(after);
  m.w[o.wx] = halves[0];
  m.w[o.wy] = halves[1];
}

template <typename R>
void Butterfly(Machine& m, const Operands& o) {
  const Wide terms = R::ReducedProducts(m.w[o.wy], m.w[o.wz]);
  WritePair<R>(m, o, o.order, R::Map(m.w[o.wx], terms, R::Plus),
               R::Map(m.w[o.wx], terms, R::Minus));
}

template <typename R, Order kOrder>
void Reorder(Machine& m, const Operands& o) {
  using Element = R::Element;
  WritePair<R>(m, o, kOrder, Split<Element>(m.w[o.wx]), Split<Element>(m.w[o.wy]));
}

// The fields of a register take at most 192 bits, so eight bytes from any of them lie within it.
template <typename R>
R::Vector Fields(const Wide& bits, unsigned width) {
  const auto bytes = Split<uint8_t>(bits);
  const uint64_t mask = ((1u << width) - 1) & R::kMask;
  typename R::Vector fields;
  for (size_t i = 0; i < R::kCount; ++i) {
    uint64_t window;
    std::memcpy(&window, &bytes[i * width / 8], sizeof window);
    fields[i] = window >> i * width % 8 & mask;
  }
  return fields;
}

template <typename R>
void Unpack(Machine& m, const Operands& o) {
  m.w[o.wd] = Join(Fields<R>(Funnel(m.w[o.wa], m.w[o.wb], o.shift), o.width));
}

template <typename R>
void Pack(Machine& m, const Operands& o) {
  const uint64_t mask = ((1u << o.width) - 1) & R::kMask;
  Wide joined = {};
  unsigned at = 0;
  for (const auto element : Split<typename R::Element>(m.w[o.wa])) {
    const Uint128 placed = Uint128{element & mask} << at % 64;
    joined[at / 64] |= placed;
    joined[at / 64 + 1] |= placed >> 64;
    at += o.width;
  }
  m.w[o.wd] = Funnel(joined, m.w[o.wb], o.shift);
}

void CentredBinomial(Machine& m, const Operands& o) {
  static constexpr uint8_t kOnes[] = {0, 1, 1, 2, 1, 2, 2, 3};
  auto fields = Fields<MlKem>(Funnel(m.w[o.wa], m.w[o.wb], o.shift), 2 * o.eta);
  for (auto& each : fields) {
    each = MlKem::Minus(kOnes[each & ((1 << o.eta) - 1)], kOnes[each >> o.eta]);
  }
  m.w[o.wd] = Join(fields);
}

template <typename R>
void Keep(Machine& m, const Operands& o) {
  using Element = R::Element;
  const uint32_t end = m.x[o.xa], offset = end % sizeof(Wide);
  StopOn(m.AddressErrors<Element>(end));
  std::array<Element, 2 * R::kCount> list = {};
  std::memcpy(&list, &m.w[o.wx], offset);
  size_t count = offset / sizeof(Element);
  for (const Element each : Split<Element>(m.w[o.wb])) {
    list[count] = each < R::kQ ? each : 0;
    count += each < R::kQ;
  }
  const auto words = std::bit_cast<std::array<Wide, 2>>(list);
  m.Store(end - offset, words[0]);
  m.w[o.wx] = words[count >= R::kCount];
  if (o.inc_a) m.SetX(o.xa, end - offset + count * sizeof(Element));
}

template <Semantics k8S, Semantics k16H>
void ByType(Machine& m, const Operands& o) {
  o.type ? k16H(m, o) : k8S(m, o);
}

const Instructions kLattice = {
    "lattice",
    {
        {"bn.ld", Load},
        {"bn.sd", Store},
        {"bn.mulvq", ByType<Multiply<MlDsa>, Multiply<MlKem>>},
        {"bn.mulvq.lo", ByType<MultiplyLow<MlDsa>, MultiplyLow<MlKem>>},
        {"bn.macvq", ByType<MultiplyAdd<MlDsa>, MultiplyAdd<MlKem>>},
        {"bn.bfly", ByType<Butterfly<MlDsa>, Butterfly<MlKem>>},
        {"bn.zip", ByType<Reorder<MlDsa, kZip>, Reorder<MlKem, kZip>>},
        {"bn.unzip", ByType<Reorder<MlDsa, kUnzip>, Reorder<MlKem, kUnzip>>},
        {"bn.unpackv", ByType<Unpack<MlDsa>, Unpack<MlKem>>},
        {"bn.packv", ByType<Pack<MlDsa>, Pack<MlKem>>},
        {"bn.cbd", CentredBinomial},
        {"bn.keep", ByType<Keep<MlDsa>, Keep<MlKem>>},
    },
};

}  // namespace
}  // namespace otbnsim
