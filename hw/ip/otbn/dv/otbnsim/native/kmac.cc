#include "hw/ip/otbn/dv/otbnsim/native/kmac.h"

#include <algorithm>
#include <string>

#include "hw/ip/otbn/dv/otbnsim/native/errors.h"

namespace otbnsim {
namespace {

constexpr uint32_t kRelease = 1u << 31;
constexpr uint32_t kStatusDone = 1, kStatusReady = 2, kStatusError = 4;
constexpr uint8_t kSha3Suffix = 0b110, kShakeSuffix = 0b11111;

// The paper's simulator takes mode 1 for SHAKE too.
std::optional<HashFunction> SelectFunction(uint32_t configuration) {
  constexpr unsigned kStrengthBytes[] = {16, 28, 32, 48, 64};
  const unsigned mode = configuration & 3, strength = configuration >> 2 & 7;
  const bool sha3 = mode == 0 && strength >= 1 && strength <= 4;
  const bool shake = (mode == 1 || mode == 2) && (strength == 0 || strength == 2);
  if (!sha3 && !shake) return std::nullopt;
  const unsigned bytes = kStrengthBytes[strength];
  return HashFunction{.rate = 200 - 2 * bytes, .digest_size = sha3 ? bytes : 0};
}

}  // namespace

void Kmac::Configure(uint32_t value, uint64_t cycle) {
  hash_.reset();
  refused_ = false;
  if (value & kRelease) return;
  if (const auto function = SelectFunction(value)) {
    const unsigned length = value >> 5 & 0x7fff;
    const unsigned rate = function->rate;
    Pace pace = eager_ ? Pace(EagerPace(cycle, rate, length)) : PaperPace(cycle, rate, length);
    hash_.emplace(*function, Sponge(rate), std::move(pace), length, 0);
  } else {
    refused_ = true;
  }
}

uint32_t Kmac::Status(uint64_t cycle) const {
  if (!hash_) return refused_ ? kStatusError : 0;
  if (hash_->missing) return kStatusReady;
  const uint64_t ready = std::visit([](auto& pace) { return pace.OutputReady(); }, hash_->pace);
  return cycle >= ready ? kStatusDone : 0;
}

void Kmac::Write(const Wide& value, uint64_t& cycle) {
  Hash& hash = Current();
  if (!hash.missing) throw Deadlock("KMAC already has the whole message");
  const auto bytes = Split<uint8_t>(value);
  const unsigned size = std::min(hash.missing, 32u);
  hash.sponge.Absorb({bytes.data(), size});
  hash.missing -= size;
  cycle = std::visit([&](auto& pace) { return pace.Write(cycle); }, hash.pace);
}

Wide Kmac::Read(uint64_t& cycle, unsigned size) {
  Hash& hash = Current();
  const unsigned digest_size = hash.function.digest_size;
  const uint64_t position = hash.position;
  if (hash.missing) {
    throw Deadlock("KMAC still lacks " + std::to_string(hash.missing) + " bytes of the message");
  }
  if (digest_size && position >= digest_size) {
    throw Deadlock("the whole SHA-3 digest has been read");
  }
  if (position == 0) hash.sponge.Pad(digest_size ? kSha3Suffix : kShakeSuffix);
  Lanes<uint8_t> bytes = {};
  const size_t taken = digest_size ? std::min<size_t>(digest_size - position, size) : size;
  hash.sponge.Squeeze({bytes.data(), taken});
  hash.position += size;
  cycle = std::visit([&](auto& pace) { return pace.Read(taken, cycle); }, hash.pace);
  return Join(bytes);
}

Kmac::Hash& Kmac::Current() {
  if (hash_) return *hash_;
  throw Deadlock(refused_ ? "kmac_cfg names no hash function" : "kmac_cfg has not started a hash");
}

}  // namespace otbnsim
