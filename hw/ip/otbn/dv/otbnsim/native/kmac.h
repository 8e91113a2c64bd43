// The KMAC port, with the timing of the paper's simulator.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hw/ip/otbn/dv/otbnsim/native/keccak.h"
#include "hw/ip/otbn/dv/otbnsim/native/wide.h"

namespace otbnsim {

// Times each 8-byte word of a message from the port, through a queue, into the state.
class Absorber {
 public:
  Absorber(uint64_t start, unsigned rate, unsigned length)
      : rate_(rate), length_(length), queued_(start), absorbed_(start), padding_start_(start + 4) {}

  // Takes up to four words; returns the cycle in which the write finishes.
  uint64_t Write(uint64_t cycle);

  // Once the message is in: the cycle in which padding and the last permutation are over.
  uint64_t OutputReady() const;

 private:
  void PassWord(uint64_t earliest);
  uint64_t UnpausedCycles(uint64_t first, uint64_t last) const;

  unsigned rate_, length_;
  unsigned words_ = 0;
  uint64_t queued_, absorbed_;  // When the latest word did so.
  uint64_t padding_start_;
  std::vector<uint64_t> block_ends_;  // When each word that fills a block was absorbed.
};

struct HashFunction {
  unsigned rate;
  unsigned digest_size;  // 0 for SHAKE.
};

// An access gets the cycle in which it starts, and moves it on to that in which it finishes.
class Kmac {
 public:
  void Configure(uint32_t value, uint64_t cycle);
  uint32_t Status(uint64_t cycle) const;
  void Write(const Wide& value, uint64_t& cycle);
  Wide Read(uint64_t& cycle);

 private:
  struct Hash {
    HashFunction function;
    Sponge sponge;
    Absorber absorber;
    unsigned missing;   // Bytes of the message.
    uint64_t position;  // In the output.
  };

  Hash& Current();

  std::optional<Hash> hash_;
  bool refused_ = false;
};

}  // namespace otbnsim
