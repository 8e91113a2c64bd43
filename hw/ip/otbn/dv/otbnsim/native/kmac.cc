#include "hw/ip/otbn/dv/otbnsim/native/kmac.h"

#include <algorithm>
#include <string>

#include "hw/ip/otbn/dv/otbnsim/native/errors.h"

namespace otbnsim {
namespace {

constexpr uint32_t kRelease = 1u << 31;
constexpr uint32_t kStatusDone = 1, kStatusReady = 2, kStatusError = 4;
constexpr unsigned kPause = 97;  // Absorbing waits this long for the permutation of a full block.
constexpr unsigned kQueueWords = 12;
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

uint64_t Absorber::Write(uint64_t cycle) {
  const uint64_t finish = std::max(cycle, queued_ + 1);
  for (int i = 0; i < 4 && 8 * words_ < length_; ++i) PassWord(finish + 2);
  return finish;
}

uint64_t Absorber::OutputReady() const {
  return padding_start_ + rate_ / 8 - length_ % rate_ / 8 + 101;
}

void Absorber::PassWord(uint64_t earliest) {
  const unsigned block_words = rate_ / 8, word = words_++;
  uint64_t queued = std::max(earliest, queued_ + 1);
  if (word > kQueueWords && (word - kQueueWords) % block_words == 0) {
    const uint64_t pause = block_ends_[(word - kQueueWords) / block_words - 1];
    const bool queue_filled_up = queued_ <= pause + kPause;
    if (queue_filled_up) queued = std::max(queued, pause + kPause + 3);
  }
  const bool complete = 8 * words_ <= length_;
  queued_ = queued;
  absorbed_ = std::max(queued + (complete ? 1 : 2), absorbed_ + 1);
  if (!block_ends_.empty()) absorbed_ = std::max(absorbed_, block_ends_.back() + kPause + 1);

  if (complete && words_ % block_words == 0) {
    block_ends_.push_back(absorbed_);
    padding_start_ = absorbed_ + kPause + 3;
  } else if (8 * words_ >= length_) {
    padding_start_ = absorbed_ + (UnpausedCycles(queued + 2, absorbed_ + 1) <= 2 ? 3 : 2);
  }
}

uint64_t Absorber::UnpausedCycles(uint64_t first, uint64_t last) const {
  uint64_t count = last + 1 - first;
  for (const uint64_t end : block_ends_) {
    const uint64_t from = std::max(first, end + 1), to = std::min(last, end + kPause);
    if (from <= to) count -= to + 1 - from;
  }
  return count;
}

void Kmac::Configure(uint32_t value, uint64_t cycle) {
  hash_.reset();
  refused_ = false;
  if (value & kRelease) return;
  if (const auto function = SelectFunction(value)) {
    const unsigned length = value >> 5 & 0x7fff;
    hash_.emplace(*function, Sponge(function->rate), Absorber(cycle, function->rate, length),
                  length, 0);
  } else {
    refused_ = true;
  }
}

uint32_t Kmac::Status(uint64_t cycle) const {
  if (!hash_) return refused_ ? kStatusError : 0;
  if (hash_->missing) return kStatusReady;
  return cycle >= hash_->absorber.OutputReady() ? kStatusDone : 0;
}

void Kmac::Write(const Wide& value, uint64_t& cycle) {
  Hash& hash = Current();
  if (!hash.missing) throw Deadlock("KMAC already has the whole message");
  const auto bytes = Split<uint8_t>(value);
  const unsigned size = std::min(hash.missing, 32u);
  hash.sponge.Absorb({bytes.data(), size});
  hash.missing -= size;
  cycle = hash.absorber.Write(cycle);
}

Wide Kmac::Read(uint64_t& cycle) {
  Hash& hash = Current();
  const auto [rate, digest_size] = hash.function;
  const uint64_t position = hash.position;
  if (hash.missing) {
    throw Deadlock("KMAC still lacks " + std::to_string(hash.missing) + " bytes of the message");
  }
  if (digest_size && position >= digest_size) {
    throw Deadlock("the whole SHA-3 digest has been read");
  }
  if (position == 0) {
    hash.sponge.Pad(digest_size ? kSha3Suffix : kShakeSuffix);
    cycle = std::max(cycle, hash.absorber.OutputReady());
  } else if ((position + 31) / rate == (position - 1) / rate) {
    cycle += 3;
  } else {  // Nothing is fetched ahead, so this read waits for a whole permutation.
    cycle += position % rate ? 102 : 101;
  }
  Lanes<uint8_t> bytes = {};
  const size_t size = digest_size ? std::min<size_t>(digest_size - position, 32) : 32;
  hash.sponge.Squeeze({bytes.data(), size});
  hash.position += 32;
  return Join(bytes);
}

Kmac::Hash& Kmac::Current() {
  if (hash_) return *hash_;
  throw Deadlock(refused_ ? "kmac_cfg names no hash function" : "kmac_cfg has not started a hash");
}

}  // namespace otbnsim
