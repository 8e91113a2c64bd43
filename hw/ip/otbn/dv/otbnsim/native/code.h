// A program, translated from the operations that Python decoded.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hw/ip/otbn/dv/otbnsim/native/semantics.h"

namespace otbnsim {

struct Step {
  Semantics execute;
  uint32_t cycles;
  bool control, pops, pushes;
  bool plain;  // Whether it is none of those, and not the last word of IMEM.
  Operands operands;
};

struct Code {
  // Takes the fields of an `Operation`. Returns false if it uses a name that this engine lacks.
  bool Append(const std::string& mnemonic, const std::map<std::string, int32_t>& operands,
              const std::optional<std::string>& special, uint32_t cycles, bool control, bool pops,
              bool pushes, const std::string& extension, const std::string& special_extension);

  Config config;
  std::vector<Step> steps = {};
};

}  // namespace otbnsim
