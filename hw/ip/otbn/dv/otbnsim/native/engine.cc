#include "hw/ip/otbn/dv/otbnsim/native/engine.h"

namespace otbnsim {
namespace {

constexpr int kCallStackRegister = 1;
constexpr uint32_t kFirstCycleErrors =
    kBadDataAddr | kBadInsnAddr | kIllegalInsn | kLoop | kMaiError;
constexpr uint32_t kLateErrors = kDmemIntgViolation | kRndRepChkFail | kRndFipsChkFail;

// While it lives, nothing is stored, so what an instruction does can be undone.
class Trial {
 public:
  explicit Trial(Machine& m) : machine_(m), before_(m) { m.discard_stores = true; }
  ~Trial() { machine_.discard_stores = false; }
  void Undo() const { static_cast<Core&>(machine_) = before_; }

 private:
  Machine& machine_;
  const Core before_;
};

// What else an instruction raises that is bound to fault. It changes nothing.
uint32_t ErrorsOf(Machine& m, const Step& step) {
  const Trial trial(m);
  uint32_t errors = 0;
  try {
    step.execute(m, step.operands);
  } catch (const Stop& stop) {
    errors = stop.bits;
  }
  trial.Undo();
  return errors;
}

// Executes an instruction that may use x1, or that must not end a loop body.
void WithStacks(Machine& m, const Step& step) {
  const bool underflow = step.pops && m.calls.empty();
  const bool overflow = step.pushes && !step.pops && m.calls.full();
  const bool ends_loop = step.control && m.AtLoopEnd();
  if (step.pops) m.x[kCallStackRegister] = underflow ? 0 : m.calls.top();
  if (underflow || overflow || ends_loop) [[unlikely]] {
    uint32_t others = ErrorsOf(m, step) & kFirstCycleErrors;
    if (underflow) {  // Only the checks that do not rest on the missing operand count.
      others &= kIllegalInsn | (step.operands.xa != kCallStackRegister ? kBadDataAddr : 0);
    }
    throw Stop{(underflow || overflow ? kCallStack : 0) | (ends_loop ? kLoop : 0) | others};
  }
  step.execute(m, step.operands);
  if (step.pops) m.calls.pop();
  if (step.pushes) m.calls.push(m.x[kCallStackRegister]);
}

// Executes the last word of IMEM, which faults in its first cycle if it has nowhere to go.
void AtTopOfImem(Machine& m, const Step& step) {
  if (m.AtLoopEnd() && m.loops.top().remaining > 1) return WithStacks(m, step);
  const Trial trial(m);  // Only a jump can retire here, and no jump stores.
  try {
    WithStacks(m, step);
    if (m.next_pc != m.imem_size) return;
  } catch (const Stop& stop) {
    if (!(stop.bits & kLateErrors)) throw;
  } catch (const Deadlock&) {
  }
  trial.Undo();
  throw Stop{kBadInsnAddr};
}

// Returns the next address after the last instruction of a loop body.
uint32_t EndIteration(Stack<Loop>& loops) {
  Loop& loop = loops.top();
  if (--loop.remaining) return loop.first;
  const uint32_t after = loop.last + 4;
  loops.pop();
  return after;
}

bool MayReachWatchedRow(const Engine& engine) {
  const Machine& m = engine.machine;
  const Operands& o = engine.code.steps[m.pc / 4].operands;
  const size_t row = (m.x[o.xa] + o.imm + o.offset) / sizeof(Wide);
  return o.xa == kCallStackRegister ||
         (row < engine.watched_rows.size() && engine.watched_rows[row]);
}

}  // namespace

bool Engine::Run(uint64_t until) {
  Machine& m = machine;
  const std::span<const Step> steps = code.steps;
  const std::span<const Breakpoint> stops = breakpoints;
  const bool logs = !logged.empty();
  m.until = m.late_errors ? 0 : until;
  try {
    while (m.cycles < m.until) {
      const size_t index = m.pc / 4;
      if (index >= steps.size()) throw Stop{kImemIntgViolation};
      const Step& step = steps[index];
      const uint64_t start = m.cycles;
      if (!m.executions[index]) [[unlikely]]
        first_cycles[index] = start;
      m.next_pc = m.pc + 4;
      if (step.plain) [[likely]] {
        step.execute(m, step.operands);
      } else if (m.next_pc == m.imem_size) {
        AtTopOfImem(m, step);
      } else {
        WithStacks(m, step);
      }
      if (m.cycles != start) waits[index] += m.cycles - start;
      ++m.executions[index];
      m.cycles += step.cycles;
      m.pc = m.AtLoopEnd() ? EndIteration(m.loops) : m.next_pc;
      if (logs && logged[index]) [[unlikely]]
        departures.push_back({4 * index, m.pc, m.calls.entries().size(), m.cycles});
      if (m.pc / 4 < stops.size() && stops[m.pc / 4]) [[unlikely]] {
        if (stops[m.pc / 4] == kAlways || MayReachWatchedRow(*this)) return true;
      }
    }
    if (m.cycles < until) throw Stop{m.late_errors};
  } catch (const Stop& stop) {
    ++m.cycles;
    done = true;
    err_bits = stop.bits;
    if (!err_bits) ++m.executions[m.pc / 4];
  }
  return false;
}

}  // namespace otbnsim
