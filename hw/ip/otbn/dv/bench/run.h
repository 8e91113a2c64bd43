// One run of a program on the RTL, instruction by instruction, with the simulator's stand-ins.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hw/ip/otbn/dv/bench/core_state.h"
#include "hw/ip/otbn/dv/bench/host.h"
#include "hw/ip/otbn/dv/otbnsim/native/machine.h"

namespace bench {

struct Conditions {
  otbnsim::Environment environment;
  bool software_errors_fatal;
  bool keeps_junk;  // Whether registers start as the wipe left them, and not as zeros.
};

// OTBN stays idle, so that DMEM can be written over the bus, until something asks about the core.
// Its clock then stands still between instructions.
class Run {
 public:
  // The host must have loaded the program, and must outlive the run.
  Run(Host& host, const Conditions& conditions);

  // Executes whole instructions until done, or until the cycle count reaches `until`.
  void Advance(uint64_t until);

  // The state between two instructions; afterwards, as it was before the wipe.
  otbnsim::Core& core();
  // Makes changes to the registers of core() take effect.
  void WriteRegisters();

  uint64_t cycles() const { return core_.cycles; }

  Host& host;
  std::optional<Report> report;             // Once the run has ended.
  std::vector<uint64_t> executions, spent;  // Retirements and their cycles, for each IMEM word.

 private:
  void Start();
  void Step();
  void SupplyRnd(uint64_t cycle);
  void FollowKmac();
  [[noreturn]] void ExplainHang();
  void Finish();

  const Conditions conditions_;
  Chip& chip_;
  const CoreState state_;
  const Signal executing_, valid_, retire_, stop_, pc_, storing_, dmem_row_;
  const Signal loading_late_, load_failing_;
  const Signal rnd_prefetch_, rnd_reading_, kmac_configuring_, kmac_cfg_, kmac_sending_,
      kmac_receiving_, kmac_lanes_;

  bool started_ = false, stale_ = true;
  otbnsim::Core core_;
  otbnsim::Rnd rnd_;
  struct Delivery {
    uint64_t cycle;
    otbnsim::Wide value;
  };
  std::optional<Delivery> delivery_;
  otbnsim::Kmac kmac_;  // Follows the accesses, only to say why one of them never ends.
};

}  // namespace bench
