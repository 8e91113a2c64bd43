// The registers and stacks of the RTL core, in the native engine's form.

#pragma once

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
  Chip& chip_;
  Words gprs_, wdrs_, mod_, acc_, calls_, inner_loop_, outer_loops_;
  Signal pc_, flags_, inverse_flags_, call_depth_, in_loop_, outer_depth_;
};

// The 256-bit value at `index` of a register file or of DMEM.
otbnsim::Wide GetWide(const Words& words, size_t index = 0);

}  // namespace bench
