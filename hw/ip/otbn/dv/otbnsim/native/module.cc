// The Python module otbnsim._native. Its one user, otbnsim/native.py, passes checked arguments.

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "hw/ip/otbn/dv/otbnsim/native/engine.h"
#include "hw/ip/otbn/dv/otbnsim/native/inspect.h"

namespace nb = nanobind;
using namespace nb::literals;

namespace otbnsim {
namespace {

nb::bytes TakeSnapshot(const Engine& engine) {
  const Machine& m = engine.machine;
  Wide stored;
  std::memcpy(&stored, &m.dmem[m.stored_row * sizeof stored], sizeof stored);
  return Snapshot(m, stored);
}

void CheckRange(const std::vector<uint8_t>& memory, size_t first, size_t size) {
  if (first > memory.size() || size > memory.size() - first) throw nb::index_error("not in DMEM");
}

template <std::vector<uint8_t> Machine::* kMemory>
nb::bytes ReadMemory(const Engine& engine, size_t first, size_t size) {
  const auto& memory = engine.machine.*kMemory;
  CheckRange(memory, first, size);
  return nb::bytes(memory.data() + first, size);
}

void WriteDmem(Engine& engine, size_t address, const nb::bytes& data) {
  CheckRange(engine.machine.dmem, address, data.size());
  engine.machine.WriteDmem(address, data.data(), data.size());
}

// The instructions and stalls of each part. Stretch i ends before word ends[i], and belongs to the
// part owners[i].
std::vector<uint64_t> Tally(const Engine& engine, const std::vector<size_t>& ends,
                            const std::vector<size_t>& owners, size_t parts) {
  std::vector<uint64_t> counts(2 * parts);
  for (size_t stretch = 0, word = 0; stretch < ends.size(); ++stretch) {
    uint64_t instructions = 0, stalls = 0;
    for (; word < ends[stretch]; ++word) {
      const uint64_t executions = engine.machine.executions.at(word);
      instructions += executions;
      stalls += executions * (engine.code.steps[word].cycles - 1) + engine.waits[word];
    }
    counts.at(2 * owners.at(stretch)) += instructions;
    counts.at(2 * owners.at(stretch) + 1) += stalls;
  }
  return counts;
}

void SetBreakpoints(Engine& engine, const std::vector<uint32_t>& addresses) {
  auto& words = engine.breakpoints;
  words.clear();
  for (const uint32_t address : addresses) {
    if (address / 4 >= words.size()) words.resize(address / 4 + 1);
    words[address / 4] = kAlways;
  }
}

void NarrowBreakpoints(Engine& engine, const std::vector<uint32_t>& addresses,
                       const std::vector<uint32_t>& rows) {
  for (const uint32_t address : addresses) engine.breakpoints.at(address / 4) = kIfWatched;
  engine.watched_rows.assign(engine.machine.dmem.size() / sizeof(Wide), false);
  for (const uint32_t row : rows) engine.watched_rows.at(row) = true;
}

void LogDepartures(Engine& engine, const std::vector<uint32_t>& addresses) {
  engine.logged.assign(addresses.empty() ? 0 : engine.code.steps.size(), 0);
  for (const uint32_t address : addresses) engine.logged.at(address / 4) = 1;
}

nb::bytes TakeDepartures(Engine& engine) {
  nb::bytes records(engine.departures.data(), engine.departures.size() * sizeof(Departure));
  engine.departures.clear();
  return records;
}

auto FirstExecutions(const Engine& engine) {
  std::map<uint32_t, uint64_t> firsts;
  for (size_t word = 0; word < engine.first_cycles.size(); ++word) {
    if (engine.first_cycles[word] != kNever) firsts[4 * word] = engine.first_cycles[word];
  }
  return firsts;
}

auto FirstIndirectUses(const Engine& engine) {
  std::map<std::pair<int, bool>, std::pair<uint64_t, uint32_t>> firsts;
  for (int index = 0; const auto& uses : engine.machine.indirect_uses) {
    for (const bool writes : {false, true}) {
      const auto [cycles, pc] = uses[writes];
      if (cycles != kNever) firsts[{index, writes}] = {cycles, pc};
    }
    ++index;
  }
  return firsts;
}

void Construct(Engine* engine, const Code& code, const std::optional<std::array<Wide, 4>>& key,
               uint32_t rnd_errors) {
  new (engine) Engine(code, {key, rnd_errors});
}

}  // namespace

NB_MODULE(_native, module) {
  // Programs may well be alive at exit, in a cache or in a worker thread.
  nb::set_leak_warnings(false);

  nb::exception<Deadlock>(module, "DeadlockError");

  nb::class_<Code>(module, "Code")
      .def("__init__",
           [](Code* code, uint32_t imem_size, uint32_t dmem_size, bool eager_kmac,
              bool late_load_errors) {
             new (code) Code{{imem_size, dmem_size, eager_kmac, late_load_errors}};
           })
      .def("append", &Code::Append, "mnemonic"_a, "operands"_a, "special"_a.none(), "cycles"_a,
           "control"_a, "pops"_a, "pushes"_a, "extension"_a, "special_extension"_a);

  nb::class_<Engine>(module, "Engine")
      .def("__init__", Construct, "code"_a, "key"_a.none(), "rnd_errors"_a, nb::keep_alive<1, 2>())
      .def("run_slice", &Engine::Run, nb::call_guard<nb::gil_scoped_release>())
      .def_prop_rw(
          "pc", [](const Engine& engine) { return engine.machine.pc; },
          [](Engine& engine, uint32_t pc) { engine.machine.pc = pc; })
      .def_prop_ro("cycles", [](const Engine& engine) { return engine.machine.cycles; })
      .def_prop_ro("instructions", [](const Engine& engine) { return engine.machine.Retired(); })
      .def_ro("done", &Engine::done)
      .def_ro("err_bits", &Engine::err_bits)
      .def("register", [](Engine& engine,
                          const std::string& name) { return GetRegister(engine.machine, name); })
      .def("set_register", [](Engine& engine, const std::string& name,
                              nb::handle value) { SetRegister(engine.machine, name, value); })
      .def("call_stack", [](const Engine& engine) { return CallStack(engine.machine); })
      .def("loop_stack", [](const Engine& engine) { return LoopStack(engine.machine); })
      .def("set_remaining",
           [](Engine& engine, uint32_t iterations) {
             engine.machine.loops.top().remaining = iterations;
           })
      .def("set_breakpoints", SetBreakpoints)
      .def("narrow_breakpoints", NarrowBreakpoints)
      .def("log_departures", LogDepartures)
      .def("take_departures", TakeDepartures)
      .def("first_executions", FirstExecutions)
      .def("first_indirect_uses", FirstIndirectUses)
      .def("snapshot", TakeSnapshot)
      .def("read_dmem", ReadMemory<&Machine::dmem>)
      .def("write_dmem", WriteDmem)
      .def("written_words", ReadMemory<&Machine::written>)
      .def("tally", Tally)
      .def("executions", [](const Engine& engine) { return engine.machine.executions; })
      .def("waits", [](const Engine& engine) { return engine.waits; });
}

}  // namespace otbnsim
