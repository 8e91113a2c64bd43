// The masking accelerator. It works out its result at the start, and shows it when it is due.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "hw/ip/otbn/dv/otbnsim/native/bivium.h"
#include "hw/ip/otbn/dv/otbnsim/native/wide.h"

namespace otbnsim {

class Mai {
 public:
  enum Register { kResult0, kResult1, kX0, kX1, kY0, kY1 };

  uint32_t operation() const { return operation_; }
  uint32_t Status(uint64_t cycle) const {
    return (cycle < idle_from_) | (cycle >= ready_from_) << 1;
  }
  Wide Read(Register name, uint64_t cycle);
  void Write(Register name, const Wide& value, uint64_t cycle);
  void Control(uint32_t value, uint64_t cycle, uint32_t q, Bivium& urnd);

 private:
  void Start(uint64_t cycle, uint32_t q, Bivium ahead);
  uint32_t Share(int lane, uint32_t q, uint32_t mask) const;
  void Deliver(uint64_t cycle);

  uint32_t operation_ = 0;
  std::array<Lanes<uint32_t>, 6> registers_ = {};
  std::optional<std::array<Lanes<uint32_t>, 2>> due_;
  uint64_t idle_from_ = 0, ready_from_ = 0;
};

}  // namespace otbnsim
