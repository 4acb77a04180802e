// Memory across calls, loops and branches.
#include <utility>

#include "peak.h"
#include "stepper.h"

namespace hlocheck::cost {
namespace {

constexpr int kMostDepth = 100;

// Whether it is stepped through, unlike a fusion's body or a reducer.
bool OpensCallees(Op op) {
  return op.is("while"_op, "conditional"_op, "call"_op, "composite"_op, "stablehlo.async_start"_op,
               "sdy.named_computation"_op, "sdy.manual_computation"_op);
}

}  // namespace

Stepper::Held Stepper::RunBody(Computation body, Instance instance, int depth) {
  for (const Op op : body.ops()) {
    if (!Spend(1)) return {};
    const bool is_too_far = depth >= kMostDepth || work_ > budget_;
    if (is_too_far && OpensCallees(op)) {
      RunUnopened({instance, op});
    } else {
      RunOp({instance, op}, depth);
    }
  }
  return LeavesOf(body.results());
}

Stepper::Held Stepper::RunCallee(Site site, size_t callee, std::span<const Leaf> arguments,
                                 int depth) {
  const Computation body = site.op.callee(callee);
  Bind(body.parameters(), arguments);
  return RunBody(body, site.instance ? site.instance.Enter(site.op, callee) : Instance(),
                 depth + 1);
}

void Stepper::RunCall(Site site, int depth) {
  const Op op = site.op;
  if (op.callees().empty() || op.callee().blocks().size() != 1) return RunKernel(site);
  const bool is_manual = op.is("sdy.manual_computation"_op);
  Held held = LeavesOf(op.operands());
  const List<Value> parameters = op.callee().parameters();
  for (size_t i = 0; is_manual && i < held.size() && i < parameters.size(); ++i)
    held[i] = AsLocal(held[i], parameters[i].type());
  held = RunCallee(site, 0, held, depth);
  for (size_t i = 0; is_manual && i < held.size() && i < op.results().size(); ++i)
    held[i] = AsGlobal(held[i], op.result(i).type());
  Bind(op.results(), held);
}

// An array with no sharding of its own will get that of the manual computation that reads it.
Stepper::Leaf Stepper::AsLocal(Leaf global, Type type) {
  if (global.buffer == kNone) return {};
  Buffer& buffer = tracker_[global.buffer];
  if (buffer.role != Buffer::Role::kConstant && ShardsOf(buffer.value).size() == 1 &&
      ShardsOf(buffer.value)[0].sharding().is_none()) {
    buffer.bytes = std::min(buffer.bytes, BytesOf(type).value_or(buffer.bytes));
  }
  return {global.buffer};
}

Stepper::Leaf Stepper::AsGlobal(Leaf local, Type type) {
  if (local.buffer == kNone || tracker_[local.buffer].bytes == 0) return local;
  const int64_t parts = BytesOf(type).value_or(0) / tracker_[local.buffer].bytes;
  return {local.buffer, std::max<int64_t>(parts, 1)};
}

// Whether a body has made the next value of its loop's state, which then takes the state's place.
bool Stepper::Replaces(Leaf made, Leaf state, Step since) {
  if (state.buffer == kNone || made.buffer == kNone) return false;
  const Buffer& inner = tracker_[made.buffer];
  Buffer& outer = tracker_[state.buffer];
  if (inner.first <= since || inner.role != Buffer::Role::kTemporary) return false;
  if (is_scheduled_) return true;
  // It may be only the source of a broadcast.
  if (!inner.type || inner.type.element_count() != outer.type.element_count()) return false;
  // The body knows better how the array is sharded, and where it is kept.
  outer.space = inner.space;
  outer.bytes = std::min(outer.bytes, inner.bytes);
  return true;
}

void Stepper::RunLoop(Site site, int depth) {
  tracker_.Advance(site);
  const Step start = tracker_.now();
  const Held initial = LeavesOf(site.op.operands());
  Read(initial);
  // A compiler has already made the copies that a loop needs to update its state in place.
  Held state = is_scheduled_ ? initial : Allocate(site, 1);
  const size_t count = std::min(state.size(), initial.size());
  for (size_t i = 0; !is_scheduled_ && i < count; ++i) {
    if (state[i].buffer == kNone) continue;
    state[i].split = initial[i].split;
    Buffer& copy = tracker_[state[i].buffer];
    copy.bytes = DivideRoundingUp(copy.bytes, initial[i].split);
    if (initial[i].buffer == kNone) continue;
    copy.space = tracker_[initial[i].buffer].space;
    tracker_.Offer(initial[i].buffer, state[i].buffer);
  }

  tracker_.BeginLoop();
  Read(RunCallee(site, 0, state, depth));
  const Held next = RunCallee(site, 1, state, depth);
  tracker_.Advance(site);
  // From its last read until it is written again, the state's memory is free.
  std::vector<std::pair<Id, Step>> last_reads;
  for (size_t i = 0; i < count && i < next.size(); ++i) {
    if (state[i].buffer == kNone) continue;
    if (tracker_.Resolve(next[i].buffer) == tracker_.Resolve(state[i].buffer)) {
      // It is passed on or updated in place, so it needs no copy.
      tracker_.Merge(state[i].buffer, initial[i].buffer);
    } else if (Replaces(next[i], state[i], start)) {
      last_reads.emplace_back(state[i].buffer, tracker_[state[i].buffer].last);
      state[i] = next[i];
    }
  }
  Read(next);
  tracker_.EndLoop();
  for (const auto& [id, step] : last_reads) tracker_[id].last = step;
  Read(state);
  Bind(site.op.results(), state);
}

void Stepper::RunBranches(Site site, int depth) {
  const Op op = site.op;
  tracker_.Advance(site);
  Read(LeavesOf(op.operand(0)));
  Held passed_on;  // The buffers from outside that every branch so far has returned.
  int64_t split = 1;
  for (size_t branch = 0; branch < op.callees().size() && !has_failed_; ++branch) {
    const bool has_operand = branch + 1 < op.operands().size();
    const Held arguments = has_operand ? LeavesOf(op.operands().subspan(branch + 1, 1)) : Held();
    const Held made = RunCallee(site, branch, arguments, depth);
    Read(made);
    if (branch == 0) passed_on = made;
    for (size_t i = 0; i < made.size() && i < passed_on.size(); ++i) {
      split = std::max(split, made[i].split);
      if (tracker_.Resolve(made[i].buffer) != tracker_.Resolve(passed_on[i].buffer))
        passed_on[i] = {};
    }
  }
  // A branch writes straight into the results, so they begin where its own buffers end.
  tracker_.Advance(site);
  const Held results = Allocate(site, split);
  for (size_t i = 0; i < passed_on.size() && i < results.size(); ++i) {
    if (results[i].buffer != kNone && passed_on[i].buffer != kNone)
      tracker_.Merge(results[i].buffer, passed_on[i].buffer);
  }
  Bind(op.results(), results);
}

// Past the bounds, a call is one step, which needs as much room as its callee does at most.
void Stepper::RunUnopened(Site site) {
  int64_t scratch = 0;
  for (const Computation callee : site.op.callees()) scratch = std::max(scratch, ScratchOf(callee));
  RunKernel(site);
  if (site.op.results().empty()) return;
  tracker_.Add({.bytes = scratch, .value = site.op.result(), .instance = site.instance});
}

// Measures callees before their callers, so that nothing recurses.
int64_t Stepper::ScratchOf(Computation computation) {
  std::vector<std::pair<Computation, bool>> stack{{computation, false}};
  while (!stack.empty()) {
    const auto [next, is_ready] = stack.back();
    stack.pop_back();
    if (is_ready) {
      const int64_t bytes = MeasureAlone(next);
      scratch_[next.id()] = bytes;
    } else if (scratch_.try_emplace(next.id(), 0).second) {
      stack.emplace_back(next, true);
      for (const Op op : next.ops()) {
        if (!OpensCallees(op)) continue;
        for (const Computation callee : op.callees()) stack.emplace_back(callee, false);
      }
    }
  }
  return scratch_[computation.id()];
}

// Without its parameters and results, which are its caller's.
int64_t Stepper::MeasureAlone(Computation computation) {
  // A region reads the values around it, whose buffers are in the tracker that is set aside.
  std::vector<std::pair<Id, Binding>> outer;
  const auto hide = [&](List<Value> values) {
    for (const Value value : values)
      outer.emplace_back(value.id(), std::exchange(bindings_[value.id()], {}));
  };
  hide(computation.parameters());
  for (const Op op : computation.ops()) {
    hide(op.operands());
    hide(op.results());
  }
  BufferTracker tracker = std::exchange(tracker_, {});
  auto constants = std::exchange(constants_, {});

  for (const Leaf result : RunBody(computation, {}, kMostDepth)) {
    if (result.buffer != kNone) tracker_[result.buffer].bytes = 0;
  }
  const Lifetimes lifetimes = std::exchange(tracker_, std::move(tracker)).Close();
  constants_ = std::move(constants);
  for (; !outer.empty(); outer.pop_back()) bindings_[outer.back().first] = outer.back().second;
  return std::ranges::max(LiveBytes(lifetimes, kDeviceMemory));
}

}  // namespace hlocheck::cost
