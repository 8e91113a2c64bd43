#include "hw/ip/otbn/dv/otbnsim/native/mai.h"

#include <algorithm>
#include <bit>

#include "hw/ip/otbn/dv/otbnsim/native/semantics.h"

namespace otbnsim {
namespace {

constexpr uint32_t kA2b = 11, kSecAddMod = 12, kB2a = 16, kSecAdd = 23;
constexpr int kLanes = 8;      // One enters in each cycle.
constexpr int kMaskBit = 322;  // Of URND's bits in a cycle, beyond those that a program can read.

// From START until BUSY is 0. It is 0 for a code that names no operation.
int Latency(uint32_t code) {
  return code == kSecAdd ? 17 : code == kSecAddMod || code == kA2b || code == kB2a ? 25 : 0;
}

template <Mai::Register kName>
constexpr Special kWide = {
    [](Machine& m) { return m.mai.Read(kName, m.cycles); },
    [](Machine& m, const Wide& value) { m.mai.Write(kName, value, m.cycles); },
};

constexpr Special kControl = {
    [](Machine& m) { return Wide{m.mai.operation() << 1}; },
    [](Machine& m, const Wide& value) { m.mai.Control(value[0], m.cycles, m.mod[0], m.bivium); },
};

const Specials kMai = {
    "mai",
    {
        {"mai_ctrl", kControl},
        {"mai_status", {.read = [](Machine& m) { return Wide{m.mai.Status(m.cycles)}; }}},
        {"mai_res_s0", kWide<Mai::kResult0>},
        {"mai_res_s1", kWide<Mai::kResult1>},
        {"mai_in0_s0", kWide<Mai::kX0>},
        {"mai_in0_s1", kWide<Mai::kX1>},
        {"mai_in1_s0", kWide<Mai::kY0>},
        {"mai_in1_s1", kWide<Mai::kY1>},
    },
};

}  // namespace

Wide Mai::Read(Register name, uint64_t cycle) {
  Deliver(cycle);
  return Join(registers_[name]);
}

void Mai::Write(Register name, const Wide& value, uint64_t cycle) {
  if (name >= kX0 && cycle < ready_from_) throw Stop{kMaiError};
  Deliver(cycle);
  registers_[name] = Split<uint32_t>(value);
}

void Mai::Control(uint32_t value, uint64_t cycle, uint32_t q, Bivium& urnd) {
  const uint32_t operation = value >> 1;
  const bool starts = value & 1;
  const bool disturbs = cycle < idle_from_ && (starts || operation != operation_);
  if (disturbs || value >> 6 || (starts && !Latency(operation))) throw Stop{kMaiError};
  operation_ = operation;
  if (!starts) return;
  Deliver(cycle);
  urnd.CatchUp(cycle);
  Start(cycle, q, urnd);
}

void Mai::Start(uint64_t cycle, uint32_t q, Bivium ahead) {
  ready_from_ = cycle + kLanes;
  if (operation_ == kB2a && !q) {  // Every mask is rejected.
    idle_from_ = kNever;
    return;
  }
  const uint64_t bound = operation_ == kB2a ? q : uint64_t{1} << 32;
  const uint32_t kept_bits = std::bit_ceil(bound + 1) - 1;
  auto& [shares, masks] = due_.emplace();
  for (int lane = 0; lane < kLanes; ++lane) {
    do {
      masks[lane] = ahead.Read(++cycle, kMaskBit)[0] & kept_bits;
    } while (masks[lane] >= bound);
    shares[lane] = Share(lane, q, masks[lane]);
  }
  idle_from_ = cycle - kLanes + Latency(operation_);
}

// The share of one lane's result that goes with the mask.
uint32_t Mai::Share(int lane, uint32_t q, uint32_t mask) const {
  const uint64_t x0 = registers_[kX0][lane], x1 = registers_[kX1][lane];
  if (operation_ == kB2a) return ((x0 ^ x1) + q - mask) % q;
  if (operation_ == kA2b) return (q ? (x0 + x1) % q : x0 + x1) ^ mask;
  const uint64_t total = (x0 ^ x1) + (registers_[kY0][lane] ^ registers_[kY1][lane]);
  return (operation_ == kSecAddMod && !(total >> 32) ? total + q : total) ^ mask;
}

void Mai::Deliver(uint64_t cycle) {
  if (!due_ || cycle < idle_from_) return;
  std::ranges::copy(*due_, &registers_[kResult0]);
  due_.reset();
}

}  // namespace otbnsim
