#include "hw/ip/otbn/dv/otbnsim/native/kmac_interface.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "hw/ip/otbn/dv/otbnsim/native/semantics.h"

namespace otbnsim {
namespace {

constexpr uint32_t kReady = 1, kRspValid = 2, kRspError = 4, kCtrlError = 8, kMsgWriteError = 16;
constexpr uint32_t kCommandBits = 0x1f, kCfgBits = 0x3f003f;
constexpr unsigned kSha3 = 0, kKmac = 3;  // Between them lie SHAKE, and cSHAKE with empty strings.
constexpr uint64_t kPermutation = 96;
constexpr uint64_t kOutputMask = 0xdeadbeefdeadbeef;
constexpr unsigned kKmacBits = 384;

// The two blocks that come before KMAC's message (SP 800-185): its name, and the test key.
void AbsorbKey(Sponge& sponge, uint8_t rate) {
  std::vector<uint8_t> name = {1, rate, 1, 32, 'K', 'M', 'A', 'C', 1, 0}, key = {1, rate, 2, 1, 0};
  for (uint8_t byte = 0x40; byte < 0x60; ++byte) key.push_back(byte);
  for (auto* block : {&name, &key}) {
    block->resize(rate);
    sponge.Absorb(*block);
  }
}

template <auto kMethod>
Wide Get(Machine& m) {
  return {(m.kmac_interface.*kMethod)(m.cycles)};
}

template <auto kMethod>
void Set(Machine& m, const Wide& value) {
  (m.kmac_interface.*kMethod)(value[0], m.cycles);
}

template <int kShare>
constexpr Special kData = {
    [](Machine& m) { return m.kmac_interface.ReadData(kShare, m.cycles); },
    [](Machine& m, const Wide& value) { m.kmac_interface.WriteData(kShare, value, m.cycles); },
};

const Specials kRegisters = {
    "kmac_interface",
    {
        {"kmac_status", {Get<&KmacInterface::Status>, Set<&KmacInterface::ClearErrors>}},
        {"kmac_ctrl", {.write = Set<&KmacInterface::Control>}},
        {"kmac_cfg", {Get<&KmacInterface::Cfg>, Set<&KmacInterface::Configure>}},
        {"kmac_strb", {Get<&KmacInterface::Strobe>, Set<&KmacInterface::SetStrobe>}},
        {"kmac_data_s0", kData<0>},
        {"kmac_data_s1", kData<1>},
    },
};

}  // namespace

auto KmacInterface::Hash::For(uint32_t cfg) -> std::optional<Hash> {
  static constexpr unsigned kStrengths[8] = {128, 224, 256, 384, 512};
  const unsigned xof = cfg & 1, strength = kStrengths[cfg >> 1 & 7], mode = cfg >> 4 & 3;
  const bool has_strength = mode == kSha3 ? strength > 128 : strength == 128 || strength == 256;
  const unsigned fixed_bits = mode == kSha3 ? strength : mode == kKmac ? kKmacBits : 0;
  if (cfg >> 16 != (~cfg & 0x3f) || !has_strength || (xof && fixed_bits)) return std::nullopt;
  const unsigned rate = 200 - strength / 4;
  Hash hash = {mode, rate / 8, xof ? kNever : fixed_bits ? fixed_bits / 8 : rate, Sponge(rate)};
  if (mode == kKmac) AbsorbKey(hash.sponge, rate);
  return hash;
}

uint32_t KmacInterface::Status(uint64_t cycle) const {
  return errors_ | kRspError * (cycle >= error_from_) | kReady * (cycle >= ready_from_) |
         kRspValid * (cycle >= valid_from_);
}

void KmacInterface::ClearErrors(uint32_t bits, uint64_t cycle) {
  errors_ &= ~bits;
  if (bits & kRspError && cycle >= error_from_) error_from_ = kNever;
}

bool KmacInterface::TakesWrite(uint64_t cycle) {
  if (cycle < ready_from_) errors_ |= kMsgWriteError;
  return cycle >= ready_from_;
}

void KmacInterface::Configure(uint32_t value, uint64_t cycle) {
  if (TakesWrite(cycle)) cfg_ = value & kCfgBits;
}

void KmacInterface::SetStrobe(uint32_t value, uint64_t cycle) {
  if (TakesWrite(cycle)) strobe_ = value;
}

void KmacInterface::WriteData(int share, const Wide& value, uint64_t cycle) {
  CatchUp(cycle);
  if (cycle == arrival_) errors_ |= kMsgWriteError;  // The word will replace the low bits.
  if (TakesWrite(cycle)) data_[share] = value;
}

// In the cycle in which a word arrives, a read counts for it but gets the one before.
Wide KmacInterface::ReadData(int share, uint64_t cycle) {
  CatchUp(cycle);
  if (cycle >= valid_from_ && unread_) {
    unread_ &= ~(1 << share);
    if (!unread_) AfterWord(cycle);
  }
  return data_[share];
}

void KmacInterface::CatchUp(uint64_t cycle) {
  if (cycle <= arrival_) return;
  std::array<uint8_t, 8> word = {};
  const uint64_t left = hash_->output_bytes - 8 * (hash_->words_fetched - 1);
  hash_->sponge.Squeeze(std::span(word).first(std::min<uint64_t>(left, 8)));
  data_[0][0] = std::bit_cast<uint64_t>(word) ^ kOutputMask;
  data_[1][0] = kOutputMask;
  arrival_ = kNever;
}

void KmacInterface::Fetch(uint64_t arrival) {
  valid_from_ = arrival_ = arrival;
  ++hash_->words_fetched;
  unread_ = 0b11;
}

void KmacInterface::AfterWord(uint64_t cycle) {
  if (8 * hash_->words_fetched >= hash_->output_bytes) {
    valid_from_ = kNever;
  } else {
    Fetch(hash_->words_fetched % hash_->block_words ? cycle + 1 : cycle + 2 + kPermutation);
  }
}

void KmacInterface::Control(uint32_t value, uint64_t cycle) {
  static constexpr void (KmacInterface::* kActions[])(uint64_t) = {
      &KmacInterface::Start, &KmacInterface::Send, &KmacInterface::Process, &KmacInterface::Done,
      &KmacInterface::Close};
  const uint32_t commands = value & (cycle >= ready_from_ ? in_turn_ : in_turn_ & kClose);
  if (commands) (this->*kActions[std::countr_zero(commands)])(cycle);
  if ((value & kCommandBits) != (commands & -commands)) errors_ |= kCtrlError;
}

void KmacInterface::Start(uint64_t cycle) {
  hash_ = Hash::For(cfg_);
  next_beat_ = 0;
  in_turn_ = kSend | kProcess;
  ready_from_ = cycle + 2;
}

void KmacInterface::Send(uint64_t cycle) {
  const unsigned size = std::countr_one(strobe_);
  uint64_t beat = cycle + 1;
  for (unsigned quarter = 0; quarter < 4; ++quarter) {
    beat = std::max(beat + 1, next_beat_);
    const auto word = std::bit_cast<std::array<uint8_t, 8>>(data_[0][quarter] ^ data_[1][quarter]);
    const unsigned taken = std::min(size - 8 * quarter, 8u);
    if (hash_) hash_->sponge.Absorb(std::span(word).first(taken));
    if (taken < 8) {
      in_turn_ = kProcess;
      break;
    }
    if (hash_ && ++hash_->words_absorbed % hash_->block_words == 0) {
      next_beat_ = beat + kPermutation + 1;
    }
  }
  ready_from_ = beat;
}

void KmacInterface::Process(uint64_t cycle) {
  in_turn_ = kDone;
  ready_from_ = cycle + 2;
  if (!hash_) {
    valid_from_ = cycle + 4;
    error_from_ = cycle + 5;
    return;
  }
  static constexpr uint8_t kEncodedLength[] = {kKmacBits >> 8, kKmacBits & 0xff, 2};
  if (hash_->mode == kKmac) hash_->sponge.Absorb(kEncodedLength);
  hash_->sponge.Pad(hash_->mode == kSha3 ? 0x06 : hash_->mode == kKmac ? 0x04 : 0x1f);
  Fetch(std::max(cycle + 2, next_beat_) + kPermutation);
}

void KmacInterface::Done(uint64_t cycle) {
  valid_from_ = std::max(cycle + 2, valid_from_ == kNever ? 0 : valid_from_);
  CatchUp(cycle + 1);
  in_turn_ = kClose;
  unread_ = 0;
  ready_from_ = arrival_ = kNever;
}

void KmacInterface::Close(uint64_t cycle) {
  in_turn_ = kStart;
  ready_from_ = cycle + 1;
  errors_ = 0;
  valid_from_ = error_from_ = kNever;
}

}  // namespace otbnsim
