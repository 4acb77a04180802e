#include "stepper.h"

namespace hlocheck::cost {
namespace {

// Calls can form deep diamonds, and MLIR's type aliases tuples of any width.
constexpr size_t kFreeWork = 1'000'000;
constexpr size_t kWorkPerValue = 8;
constexpr size_t kMostOverBudget = 8;

// A TPU, which tiles its arrays, has spaces on the chip. A GPU's are parts of its one memory.
int64_t SpaceOf(Layout layout) {
  const int64_t space = layout ? layout.memory_space() : kDeviceMemory;
  if (space == kDeviceMemory || space == kHostMemory) return space;
  return layout.details()["T"_key] ? space : kDeviceMemory;
}

// Their readers will read what went into them.
bool WillBeFused(Op op) {
  return op.is("broadcast"_op, "reshape"_op, "transpose"_op, "stablehlo.broadcast"_op, "copy"_op);
}

}  // namespace

Stepper::Stepper(Module module)
    : module_(module),
      is_scheduled_(IsScheduled(module)),
      budget_(kFreeWork + kWorkPerValue * module.values().size()),
      elementwise_(module),
      bindings_(module.values().size()) {}

std::optional<Lifetimes> Stepper::Run(Computation program) && {
  const List<Instance> instances = InstancesOf(program);
  const Instance instance = instances.empty() ? Instance() : instances.front();
  const Held arguments = TakeArguments(program, instance);
  Bind(program.parameters(), arguments);
  ReturnResults(program, instance, arguments, RunBody(program, instance, 0));
  if (has_failed_) return {};
  return std::move(tracker_).Close();
}

std::span<const Stepper::Leaf> Stepper::LeavesOf(Value value) const {
  const Binding binding = bindings_[value.id()];
  return std::span(leaves_).subspan(binding.first, binding.count);
}

Stepper::Held Stepper::LeavesOf(List<Value> values) const {
  Held held;
  for (const Value value : values) {
    const std::span<const Leaf> leaves = LeavesOf(value);
    held.insert(held.end(), leaves.begin(), leaves.end());
  }
  return held;
}

void Stepper::Bind(List<Value> values, std::span<const Leaf> held) {
  size_t first = leaves_.size();
  const size_t end = first + (Spend(held.size()) ? held.size() : 0);
  if (!has_failed_) leaves_.insert(leaves_.end(), held.begin(), held.end());
  for (const Value value : values) {
    const size_t count = std::min(tuples_.Count(value.type()), end - first);
    bindings_[value.id()] = {first, count};
    first += count;
  }
}

void Stepper::Read(std::span<const Leaf> held) {
  if (!Spend(held.size())) return;
  for (const Leaf leaf : held) tracker_.Read(leaf.buffer);
}

bool Stepper::Spend(size_t work) {
  work_ += work;
  has_failed_ |= work_ > kMostOverBudget * budget_;
  return !has_failed_;
}

Stepper::Leaf Stepper::Allocate(Site site, Value value, Type type, Layout layout, int64_t split) {
  if (!type.element()) return {};
  const std::optional<int64_t> bytes = BytesOf(type, layout);
  has_failed_ |= !bytes;
  return {tracker_.Add({.bytes = DivideRoundingUp(bytes.value_or(0), split),
                        .space = SpaceOf(layout),
                        .value = value,
                        .type = type,
                        .instance = site.instance}),
          split};
}

Stepper::Held Stepper::Allocate(Site site, int64_t split) {
  Held held;
  for (const Value result : site.op.results()) {
    if (!Spend(tuples_.Count(result.type()))) break;
    Leaves::ForEach(result.type(), result.layout(), [&](Type type, Layout layout) {
      held.push_back(Allocate(site, result, type, layout, split));
    });
  }
  return held;
}

void Stepper::RunOp(Site site, int depth) {
  const Op op = site.op;
  if (op.is("parameter"_op, "return"_op)) return;
  if (op.is("get-tuple-element"_op)) return RunGetTupleElement(op);
  if (op.is("tuple"_op, "bitcast"_op, "opt-barrier"_op, "domain"_op, "add-dependency"_op,
            "stablehlo.async_done"_op) ||
      (!is_scheduled_ && WillBeFused(op))) {
    return Bind(op.results(), LeavesOf(op.operands()));
  }
  if (op.is("constant"_op)) return RunConstant(site);
  if (op.is("iota"_op) && !is_scheduled_) return Bind(op.results(), Held(1));
  if (op.is("while"_op)) return RunLoop(site, depth);
  if (op.is("conditional"_op)) return RunBranches(site, depth);
  if (op.is("call"_op, "composite"_op, "stablehlo.async_start"_op, "sdy.named_computation"_op,
            "sdy.manual_computation"_op)) {
    return RunCall(site, depth);
  }
  // It may still keep its operands alive, as a debug print does.
  if (op.results().empty()) return op.operands().empty() ? void() : RunKernel(site);
  const std::string_view target = op.is("custom-call"_op) ? CallTargetOf(op) : "";
  if (IsAnnotation(target) || op.is("sdy.sharding_constraint"_op)) return RunAnnotation(site);
  if (IsPlacement(target) && !is_scheduled_) return RunPlacement(site);
  if (!RunAsynchronous(site)) RunKernel(site);
}

void Stepper::RunGetTupleElement(Op op) {
  const int64_t index = op.integer("index"_key);
  const Binding tuple = bindings_[op.operand(0).id()];
  const size_t offset =
      std::min(tuples_.Find(op.operand(0).type(), {&index, 1}).first, tuple.count);
  bindings_[op.result().id()] = {tuple.first + offset,
                                 std::min(tuples_.Count(op.type()), tuple.count - offset)};
}

void Stepper::RunConstant(Site site) {
  const Op op = site.op;
  // Scalars end up in the code, and a splat is a broadcast of one.
  bool is_stored = !op.type().is_scalar();
  if (is_stored && !is_scheduled_ && site.instance && op.type().is_array())
    is_stored = site.instance.node(op).constant_kind() != HLOCHECK_CONSTANT_SPLAT;
  if (!is_stored) return Bind(op.results(), Held(1));

  const auto [held, is_new] = constants_.try_emplace(op.id());
  if (is_new) held->second = Allocate(site, 1);
  for (const Leaf leaf : held->second) {
    if (leaf.buffer != kNone) tracker_[leaf.buffer].role = Buffer::Role::kConstant;
  }
  Bind(op.results(), held->second);
}

void Stepper::RunAnnotation(Site site) {
  const Op op = site.op;
  const std::string_view target = CallTargetOf(op);
  const bool enters_manual = target == "SPMDFullToShardShape" || target.ends_with("ToLocalShape");
  const bool leaves_manual = target == "SPMDShardToFullShape" || target.ends_with("ToGlobalShape");
  Held held = LeavesOf(op.operands());
  const Shards shards = ShardsOf(op.result());
  for (size_t i = 0; i < held.size() && i < shards.size(); ++i) {
    const Shard shard = shards[i];
    Leaf& leaf = held[i];
    if (enters_manual) {
      leaf = AsLocal(leaf, shard.type());
    } else if (leaves_manual) {
      leaf = AsGlobal(leaf, shard.type());
    } else if (shard.has_size() && shard.local_bytes() > 0 && shard.sharding().is_tiled()) {
      leaf.split = std::max<int64_t>(BytesOf(shard.type()).value_or(0) / shard.local_bytes(), 1);
      // The sharding will spread back to the op that made the array.
      if (leaf.buffer != kNone && tracker_[leaf.buffer].role == Buffer::Role::kTemporary)
        tracker_[leaf.buffer].bytes = std::min(tracker_[leaf.buffer].bytes, shard.local_bytes());
    }
  }
  Bind(op.results(), held);
}

void Stepper::RunPlacement(Site site) {
  const Op op = site.op;
  const Key key = FrontendAttributesKey(module_);
  const bool is_to_host = CallTargetOf(op) == "MoveToHost" ||
                          op.attribute(key)["_xla_buffer_placement"_key].string().ends_with("host");
  const int64_t space = is_to_host ? kHostMemory : kDeviceMemory;
  const Held before = LeavesOf(op.operands());
  if (before.size() == 1 && before[0].buffer != kNone && tracker_[before[0].buffer].space == space)
    return Bind(op.results(), before);
  RunKernel(site);
  for (const Leaf leaf : LeavesOf(op.result())) {
    if (leaf.buffer != kNone) tracker_[leaf.buffer].space = space;
  }
}

// The first op of a pair returns its operands beside its outputs, to keep them until the second.
bool Stepper::RunAsynchronous(Site site) {
  const Op op = site.op;
  if (op.is("async-update"_op, "async-done"_op, "all-gather-done"_op, "all-reduce-done"_op,
            "collective-permute-done"_op, "copy-done"_op, "send-done"_op, "recv-done"_op)) {
    tracker_.Advance(site);
    Held held = LeavesOf(op.operands());
    Read(held);
    if (op.is("async-done"_op, "all-gather-done"_op, "collective-permute-done"_op)) {
      const int64_t outputs = 1;
      const size_t skipped = tuples_.Find(op.operand(0).type(), {&outputs, 1}).first;
      held.erase(held.begin(),
                 held.begin() + static_cast<ptrdiff_t>(std::min(skipped, held.size())));
    }
    Bind(op.results(), held);
    return true;
  }
  const bool starts =
      op.is("async-start"_op, "all-gather-start"_op, "collective-permute-start"_op) ||
      (op.is("send"_op) && module_.is_hlo());
  if (!starts && !op.is("copy-start"_op)) return false;

  const Held operands = LeavesOf(op.operands());
  RunKernel(site);
  const Binding made = bindings_[op.result().id()];
  const int64_t member = starts ? 0 : 1;
  const auto [offset, part] = tuples_.Find(op.type(), {&member, 1});
  const size_t count = part ? std::min(tuples_.Count(part), operands.size()) : 0;
  for (size_t i = 0; i < count && offset + i < made.count; ++i) {
    Leaf& leaf = leaves_[made.first + offset + i];
    if (leaf.buffer != kNone) tracker_.Merge(leaf.buffer, operands[i].buffer);
  }
  return true;
}

void Stepper::RunKernel(Site site) {
  const Op op = site.op;
  tracker_.Advance(site);
  int64_t split = 1;
  for (const Value operand : op.operands()) {
    Read(LeavesOf(operand));
    if (has_failed_) return;
    for (const Leaf leaf : LeavesOf(operand)) split = std::max(split, leaf.split);
  }
  Held made = Allocate(site, split);

  for (const Overwrite& update : UpdatesOf(op, tuples_)) {
    const std::span<const Leaf> operand = LeavesOf(update.operand);
    if (update.result_leaf >= made.size() || update.operand_leaf >= operand.size()) continue;
    const Id before = operand[update.operand_leaf].buffer;
    const Id after = made[update.result_leaf].buffer;
    if (after == kNone || !tracker_.IsWritable(before)) continue;
    if (is_scheduled_) {
      tracker_.Merge(after, before);
    } else {
      tracker_.Offer(before, after);
    }
  }
  if (op.is("dynamic-update-slice"_op) && !is_scheduled_ && made.size() == 1) {
    // What is stacked from arrays on the host is on the host.
    for (const Leaf update : LeavesOf(op.operand(1))) {
      if (update.buffer != kNone && made[0].buffer != kNone)
        tracker_[made[0].buffer].space = tracker_[update.buffer].space;
    }
  }

  // A wide op has too many pairs to try, so each output asks only the next few operands.
  constexpr size_t kMostOffers = 16;
  const size_t count = op.operands().size();
  for (size_t output = 0; output < made.size(); ++output) {
    for (size_t i = 0; made[output].buffer != kNone && i < std::min(count, kMostOffers); ++i) {
      const size_t index = (output + i) % count;
      const std::span<const Leaf> operand = LeavesOf(op.operand(index));
      if (operand.size() == 1 && tracker_.IsWritable(operand[0].buffer) &&
          elementwise_.Reads(op, index)) {
        tracker_.Offer(operand[0].buffer, made[output].buffer);
      }
    }
  }
  Bind(op.results(), made);
}

std::optional<Lifetimes> LifetimesOf(Computation program) {
  return Stepper(program.module()).Run(program);
}

}  // namespace hlocheck::cost
