#include "hw/ip/otbn/dv/bench/chip.h"

#include <cstdlib>
#include <random>
#include <stdexcept>
#include <utility>

#include "Votbn_bench.h"
#include "hw/ip/otbn/dv/bench/context.h"

#if BENCH_COVERAGE
#include "verilated_cov.h"
#endif
#if BENCH_WAVES
#include "verilated_vcd_c.h"
#endif

// Verilator evaluates all combinational logic like this once, at time zero. Calling it again is
// what lets the back door write to signals that are declared read-only. Declared writable, each
// would have all the logic behind it evaluated anew at every clock edge.
bool Votbn_bench___024root___eval_stl(Votbn_bench___024root* root, CData first_iteration);

namespace bench {
namespace {

#if BENCH_WAVES
struct Recorder : VerilatedVcdFile {
  bool open(const std::string&) override { return true; }
  void close() override {}
  ssize_t write(const char* bytes, ssize_t size) override {
    text.append(bytes, size);
    return size;
  }

  std::string text;
  VerilatedVcdC vcd{this};
};
#endif

}  // namespace

struct Chip::Model {
  void Edge(bool clock) {
    top.clk_i = clock;
    top.eval();
#if BENCH_WAVES
    if (recorder.vcd.isOpen()) recorder.vcd.dump(time++);
#endif
  }

  Context context;
  Votbn_bench top{&context};
#if BENCH_WAVES
  Recorder recorder;
  uint64_t time = 0;
#endif
};

Chip::Chip()
    : model_(std::make_unique<Model>()),
      bus_(
          model_->top.tl_i.data(), model_->top.tl_o.data(), [this] { model_->top.eval(); },
          [this] { Tick(); }),
      signals_(model_->context.Signals("otbn_bench")) {
  Reset();
}

Chip::~Chip() {
  Verilated::threadContextp(&model_->context);  // The model leaves its scopes through this.
#if BENCH_COVERAGE
  const std::string name = std::to_string(std::random_device()()) + ".dat";
  model_->context.coveragep()->write(std::getenv("TEST_TMPDIR") + ("/" + name));
#endif
}

void Chip::Reset() {
  for (const bool released : {true, false, false, true}) {
    model_->top.rst_ni = released;
    Tick();
  }
}

void Chip::Tick() {
  Verilated::threadContextp(&model_->context);  // A chip may move from thread to thread.
  model_->Edge(false);
  model_->Edge(true);
  if (++cycle_ == alarm_cycle_) std::exchange(alarm_, {})();
}

void Chip::Settle() {
  bool first = true;
  while (Votbn_bench___024root___eval_stl(model_->top.rootp, std::exchange(first, false))) {
  }
}

void Chip::SetAlarm(uint64_t cycle, std::function<void()> action) {
  alarm_cycle_ = cycle;
  alarm_ = std::move(action);
}

const Signal& Chip::signal(const std::string& path) const {
  const auto found = signals_.find(path);
  if (found == signals_.end()) throw std::out_of_range("the model has no signal " + path);
  return found->second;
}

#if BENCH_WAVES
void Chip::StartWaves() {
  model_->top.trace(&model_->recorder.vcd, /*levels=*/0);
  model_->recorder.vcd.open("");
}

std::string Chip::TakeWaves() {
  model_->recorder.vcd.flush();
  return std::exchange(model_->recorder.text, {});
}
#else
void Chip::StartWaves() { throw std::logic_error("this model was built without tracing"); }
std::string Chip::TakeWaves() { return {}; }
#endif

}  // namespace bench
