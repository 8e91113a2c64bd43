#include "hw/ip/otbn/dv/bench/run.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace bench {
namespace {

// Many times the longest wait for KMAC, which is two permutations.
constexpr uint64_t kPatienceCycles = 2000;

void SetBits(const Signal& signal, size_t lsb, const otbnsim::Wide& value, size_t bits = 256) {
  const auto words = otbnsim::Split<uint32_t>(value);
  for (size_t i = 0; i < bits / 32; ++i) signal.Set(lsb + 32 * i, 32, words[i]);
}

bool IsWritten(const Words& dmem, size_t row) {
  const auto words = std::views::iota(8 * row, 8 * row + 8);
  return std::ranges::all_of(words, [&](size_t word) { return dmem.IsWritten(word); });
}

}  // namespace

Run::Run(Host& host, const Conditions& conditions)
    : host(host),
      executions(host.imem.size()),
      spent(host.imem.size()),
      conditions_(conditions),
      chip_(host.chip),
      state_(chip_),
      executing_(chip_.signal("executing")),
      valid_(chip_.signal("valid")),
      retire_(chip_.signal("retire")),
      stop_(chip_.signal("stop")),
      pc_(chip_.signal("pc")),
      storing_(chip_.signal("storing")),
      dmem_row_(chip_.signal("dmem_row")),
      loading_late_(chip_.signal("loading_late")),
      load_failing_(chip_.signal("load_failing")),
      rnd_prefetch_(chip_.signal("rnd_prefetch")),
      rnd_reading_(chip_.signal("rnd_reading")),
      kmac_configuring_(chip_.signal("kmac_configuring")),
      kmac_cfg_(chip_.signal("kmac_cfg")),
      kmac_sending_(chip_.signal("kmac_sending")),
      kmac_receiving_(chip_.signal("kmac_receiving")),
      kmac_lanes_(chip_.signal("kmac_lanes")) {}

void Run::Start() {
  started_ = true;
  const auto& key = conditions_.environment.sideload_key;
  chip_.signal("key_valid").Set(key.has_value());
  for (size_t share = 0; key && share < 2; ++share) {
    SetBits(chip_.signal("key"), 384 * share, (*key)[2 * share]);
    SetBits(chip_.signal("key"), 384 * share + 256, (*key)[2 * share + 1], 128);
  }
  host.Execute(conditions_.software_errors_fatal);
  for (uint64_t waited = 0; !executing_; ++waited) {
    if (waited == kPatienceCycles) throw std::runtime_error("OTBN does not start");
    chip_.Tick();
  }
  if (conditions_.keeps_junk) return;
  core().x = {};
  core().w = {};
  WriteRegisters();
}

otbnsim::Core& Run::core() {
  if (!started_) Start();
  if (std::exchange(stale_, false)) state_.Read(core_);
  return core_;
}

void Run::WriteRegisters() {
  if (!report) state_.Write(core_);
}

void Run::Advance(uint64_t until) {
  if (!started_) Start();
  while (!report && core_.cycles < until) Step();
}

void Run::Step() {
  const size_t index = pc_.Get();
  uint64_t cycle = core_.cycles;
  bool retired = false, stopped = false;
  if (loading_late_ && !IsWritten(host.dmem, dmem_row_.Get())) core();
  stale_ = true;
  // A branch's empty second cycle comes after it has retired.
  while (!stopped && !(retired && valid_)) {
    if (cycle - core_.cycles == kPatienceCycles) ExplainHang();
    SupplyRnd(cycle);
    if (storing_) core_.stored_row = dmem_row_.Get();
    if (retire_) FollowKmac();
    retired |= bool(retire_);
    stopped = bool(stop_);
    chip_.Tick();
    ++cycle;
  }
  // A bn.ld has retired by the time that its data proves corrupt. No host can tell, since the error
  // is fatal, so the simulator blames the load, and the state from before it is shown here too.
  if (!stopped && load_failing_) {
    if (!stop_ || retire_ || storing_) throw std::runtime_error("OTBN runs on after a bad load");
    chip_.Tick();
    ++cycle;
    stopped = true;
    retired = stale_ = false;
  }
  executions[index] += retired;
  spent[index] += retired ? cycle - core_.cycles : 0;
  core_.cycles = cycle;
  if (stopped) Finish();
}

// Eight transfers through the entropy port would take longer than the stand-in's two cycles, so
// the value goes straight into the register that collects them.
void Run::SupplyRnd(uint64_t cycle) {
  if (rnd_prefetch_) rnd_.Request(cycle);
  if (!rnd_reading_) return;
  if (!delivery_) {
    delivery_ = {cycle, {}};
    delivery_->value = rnd_.Read(delivery_->cycle);
  }
  if (cycle < delivery_->cycle) return;
  const std::string port = "u_otbn.u_rnd_port.";
  const uint32_t errors = conditions_.environment.rnd_errors;
  SetBits(chip_.signal(port + "words_q"), 0, delivery_->value);
  const bool not_fips = errors & otbnsim::kRndFipsChkFail;
  const bool repeated = errors & otbnsim::kRndRepChkFail;
  chip_.signal(port + "state_q").Set(not_fips << 5 | repeated << 4 | /*count=*/8);
  chip_.signal(port + "parity_q").Set(not_fips == repeated);
  chip_.Settle();
  delivery_.reset();
}

void Run::FollowKmac() {
  uint64_t cycle = core_.cycles;
  if (kmac_configuring_) kmac_.Configure(kmac_cfg_.Get(), cycle);
  if (kmac_sending_) kmac_.Write({}, cycle);
  if (kmac_receiving_) kmac_.Read(cycle, 8 * std::popcount(kmac_lanes_.Get()));
}

void Run::ExplainHang() {
  FollowKmac();
  throw std::runtime_error("the RTL hangs, although the instruction should complete");
}

void Run::Finish() {
  core();  // The wipe has not changed anything yet.
  // After a fatal error it takes DMEM too, which the other engines still show.
  const std::span<uint8_t> dmem = host.dmem.signal.bytes();
  const std::vector before(dmem.begin(), dmem.end());
  report = host.AwaitEnd();
  if (report->fatal) std::ranges::copy(before, dmem.begin());
}

}  // namespace bench
