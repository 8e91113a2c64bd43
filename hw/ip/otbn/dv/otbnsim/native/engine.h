// Runs a program: fetch, the two stacks, and counting.

#pragma once

#include <cstdint>
#include <vector>

#include "hw/ip/otbn/dv/otbnsim/native/code.h"
#include "hw/ip/otbn/dv/otbnsim/native/machine.h"

namespace otbnsim {

// A load or store with kIfWatched stops the run only if it aims at a watched row.
enum Breakpoint : uint8_t { kNoBreakpoint, kAlways, kIfWatched };

// Where an instruction led. otbnsim/native.py reads this layout.
struct Departure {
  uint64_t source, target, call_depth, cycles;
};

struct Engine {
  // `code` must outlive the engine.
  Engine(const Code& code, const Environment& environment)
      : code(code),
        machine(code.config, code.steps.size(), environment),
        waits(code.steps.size()),
        first_cycles(code.steps.size(), kNever) {}

  // Executes whole instructions until done, or until the cycle count reaches `until`. Returns true
  // if it stopped sooner, because an instruction led to a breakpoint.
  bool Run(uint64_t until);

  const Code& code;
  Machine machine;
  std::vector<uint64_t> waits, first_cycles;  // For each word of the program.
  std::vector<Breakpoint> breakpoints;        // For each word up to the last that has one.
  std::vector<bool> watched_rows;             // For each 256 bits of DMEM.
  std::vector<uint8_t> logged;  // 1 for each word that adds to `departures` as it retires.
  std::vector<Departure> departures;
  bool done = false;
  uint32_t err_bits = 0;
};

}  // namespace otbnsim
