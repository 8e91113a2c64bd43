// Shows a core's state to Python. The native engine and the RTL bench both use it.

#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <tuple>

#include "hw/ip/otbn/dv/otbnsim/native/machine.h"

namespace otbnsim {

template <typename Value>
std::span<std::byte> BytesOf(Value& value) {
  return std::as_writable_bytes(std::span(&value, size_t{1}));
}

// The storage of x2..x31, w0..w31, mod, acc, fg0 or fg1.
inline std::span<std::byte> Register(Core& core, const std::string& name) {
  if (name == "mod") return BytesOf(core.mod);
  if (name == "acc") return BytesOf(core.acc);
  if (name.starts_with("fg")) return BytesOf(core.flags.at(std::stoi(name.substr(2))));
  const int index = std::stoi(name.substr(1));
  return name[0] == 'x' ? BytesOf(core.x.at(index)) : BytesOf(core.w.at(index));
}

inline nanobind::object GetRegister(Core& core, const std::string& name) {
  const auto storage = Register(core, name);
  const nanobind::handle int_type(reinterpret_cast<PyObject*>(&PyLong_Type));
  return int_type.attr("from_bytes")(nanobind::bytes(storage.data(), storage.size()), "little");
}

inline void SetRegister(Core& core, const std::string& name, nanobind::handle value) {
  const auto storage = Register(core, name);
  const auto bytes =
      nanobind::cast<nanobind::bytes>(value.attr("to_bytes")(storage.size(), "little"));
  std::memcpy(storage.data(), bytes.data(), storage.size());
}

inline auto CallStack(const Core& core) {
  const auto entries = core.calls.entries();
  return std::vector(entries.begin(), entries.end());
}

inline auto LoopStack(const Core& core) {
  std::vector<std::tuple<uint32_t, uint32_t, uint32_t>> loops;
  for (const Loop& loop : core.loops.entries()) {
    loops.emplace_back(loop.first, loop.last, loop.remaining);
  }
  return loops;
}

// All that an instruction can change, in a form that is quick to compare. `stored` is the content
// of the DMEM row that was written last.
inline nanobind::bytes Snapshot(const Core& core, const Wide& stored) {
  std::string bytes;
  bytes.reserve(sizeof core + sizeof stored);
  const auto add = [&](const auto&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  };
  add(core.pc, core.cycles, core.w, core.mod, core.acc, core.flags, core.stored_row, stored);
  for (const uint32_t value : std::span(core.x).subspan(2)) add(value);
  add(core.calls.entries().size());
  for (const uint32_t address : core.calls.entries()) add(address);
  for (const Loop& loop : core.loops.entries()) add(loop);
  return nanobind::bytes(bytes.data(), bytes.size());
}

}  // namespace otbnsim
