#include "hw/ip/otbn/dv/otbnsim/native/code.h"

namespace otbnsim {
namespace {

#define OTBNSIM_ROW(name) {#name, &Operands::name},
const std::map<std::string_view, int32_t Operands::*> kFields = {OTBNSIM_OPERANDS(OTBNSIM_ROW)};
#undef OTBNSIM_ROW

}  // namespace

bool Code::Append(const std::string& mnemonic, const std::map<std::string, int32_t>& operands,
                  const std::optional<std::string>& special, uint32_t cycles, bool control,
                  bool pops, bool pushes, const std::string& extension,
                  const std::string& special_extension) {
  const Semantics* execute = Instructions::Find(extension, mnemonic);
  if (!execute) return false;
  Operands fields = {.cycles = cycles};
  for (const auto& [name, value] : operands) {
    const auto field = kFields.find(name);
    if (field == kFields.end()) return false;
    fields.*field->second = value;
  }
  if (special) {
    fields.special = Specials::Find(special_extension, *special);
    if (!fields.special) return false;
  }
  const bool at_top = 4 * (steps.size() + 1) == config.imem_size;
  const bool plain = !(control || pops || pushes || at_top);
  steps.push_back({*execute, cycles, control, pops, pushes, plain, fields});
  return true;
}

}  // namespace otbnsim
