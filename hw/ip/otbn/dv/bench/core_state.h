// The registers and stacks of the RTL core, in the native engine's form.

#pragma once

#include <bitset>

#include "hw/ip/otbn/dv/bench/chip.h"
#include "hw/ip/otbn/dv/otbnsim/native/machine.h"

namespace bench {

class CoreState {
 public:
  explicit CoreState(Chip& chip);

  // Leaves `cycles` and `stored_row` alone, which the RTL does not keep.
  void Read(otbnsim::Core& core) const;

  // Sets the x and w registers, MOD, ACC and the flags.
  void Write(const otbnsim::Core& core) const;

 private:
  // The words of the register of a pending bn.ld that are still on DMEM's output.
  struct PendingLoad {
    size_t index;
    std::bitset<8> words;
  };
  PendingLoad GetPendingLoad() const;

  Chip& chip_;
  Words gprs_, wdrs_, loaded_, mod_, acc_, calls_, inner_loop_, outer_loops_;
  Signal pc_, flags_, inverse_flags_, call_depth_, in_loop_, outer_depth_, pending_load_;
};

// The 256-bit value at `index` of a register file or of DMEM.
otbnsim::Wide GetWide(const Words& words, size_t index = 0);

}  // namespace bench
