// The context of a Verilated model that lives in a Python module.

#pragma once

#include <map>
#include <string>
#include <string_view>

#include "hw/ip/otbn/dv/bench/signal.h"
#include "verilated.h"
#include "verilated_syms.h"

namespace bench {

struct Context : VerilatedContext {
  Context() {
    threads(1);  // No thread pool, which a fork would lose.
    traceEverOn(true);
    commandArgs(0, static_cast<const char**>(nullptr));  // The memories look for plusargs.
  }

  // The public variables, by their paths below the module `top`.
  std::map<std::string, Signal> Signals(const std::string& top) {
    constexpr std::string_view kWrapper = ".gen_generic.u_impl_generic";  // Around a primitive.
    const std::string top_scope = "TOP." + top + ".";
    std::map<std::string, Signal> signals;
    for (const auto& [scope_name, scope] : *scopeNameMap()) {
      if (!scope->varsp()) continue;
      for (const auto& [name, variable] : *scope->varsp()) {
        std::string path = std::string(scope_name) + "." + name;
        if (const size_t at = path.find(kWrapper); at != path.npos) path.erase(at, kWrapper.size());
        if (variable.isParam() || !path.starts_with(top_scope)) continue;
        signals[path.substr(top_scope.size())] = {
            .data = static_cast<uint8_t*>(variable.datap()),
            .elements = variable.totalSize() / variable.entSize(),
            .element_bits = variable.entBits(),
            .element_bytes = variable.entSize()};
      }
    }
    return signals;
  }
};

}  // namespace bench
