#include "buffer.h"

#include <algorithm>
#include <deque>
#include <map>

namespace shape {
namespace {

// Follows buffers through tuples, and finds those that are written twice.
class WriteTracker {
 public:
  explicit WriteTracker(Context& context)
      : context_(context),
        buffers_(context.state<BufferCounts>()),
        holders_(context.module().values().size()) {}

  // Takes ops in order.
  void Visit(Op op, bool is_loop_state) {
    if (is_loop_state ||
        op.is("custom-call"_op, "while"_op, "dynamic-update-slice"_op, "call"_op, "composite"_op)) {
      for (const Value operand : op.operands()) Write(holders_[operand.id()], {op, operand});
    }
    if (buffers_.In(op.type()) == 0) return;
    Holder*& holder = holders_[op.result().id()];
    if (op.is("custom-call"_op, "while"_op, "dynamic-update-slice"_op, "parameter"_op)) {
      holder = &all_.emplace_back(Holder{op.result()});
    } else if (op.is("get-tuple-element"_op)) {
      holder = MemberOf(holders_[op.operand(0).id()], op.integer("index"_key));
    } else if (op.is("tuple"_op) && op != op.computation().root()) {
      holder = Pack(op);
    }
  }

 private:
  struct Use {
    bool operator==(const Use&) const = default;

    Op op;
    Value operand;
  };

  // A buffer, or a tuple with buffers in it.
  struct Holder {
    Value origin;  // False for a tuple that only packs other holders.
    Use writer = {};
    std::map<int64_t, Holder*> members = {};  // Those that have been packed or unpacked.
  };

  Holder* Pack(Op tuple) {
    Holder packed;
    for (size_t i = 0; i < tuple.operands().size(); ++i) {
      Holder* member = holders_[tuple.operand(i).id()];
      if (member != nullptr) packed.members[static_cast<int64_t>(i)] = member;
    }
    return packed.members.empty() ? nullptr : &all_.emplace_back(std::move(packed));
  }

  Holder* MemberOf(Holder* tuple, int64_t index) {
    if (tuple == nullptr) return nullptr;
    if (const auto known = tuple->members.find(index); known != tuple->members.end()) {
      return known->second;
    }
    if (!tuple->origin) return nullptr;
    return tuple->members[index] = &all_.emplace_back(Holder{tuple->origin, tuple->writer});
  }

  void Write(Holder* whole, const Use& use) {
    if (whole == nullptr) return;
    for (std::vector<Holder*> pending{whole}; !pending.empty();) {
      Holder& holder = *pending.back();
      pending.pop_back();
      if (holder.writer == use) continue;
      if (holder.writer.op) return ReportSecondWrite(use, holder.writer.op);
      holder.writer = use;
      for (const auto& [index, member] : holder.members) pending.push_back(member);
    }
  }

  void ReportSecondWrite(const Use& use, Op first) {
    if (!use.op.passed() || !first.passed()) return;
    context_
        .Report(kBuffer, use.op.opcode_place(), "{} takes a buffer from `{}` that `{}` has taken",
                use.op.spelling(), use.operand, first)
        .Note(first.place(), "`{}` may write it here", first)
        .Help("use the buffer that `{}` returns", first);
  }

  Context& context_;
  const BufferCounts& buffers_;
  std::deque<Holder> all_;
  std::vector<Holder*> holders_;  // By value.
};

bool MayCarryBuffers(Op op) {
  if (op.is("parameter"_op)) return !op.computation().is_entry();
  if (op.is("call"_op, "composite"_op)) {
    return static_cast<bool>(op.attribute("frontend_attributes"_key)["_xla_stream_annotation"_key]);
  }
  // What a dynamic-update-slice may hold follows from its own rule.
  return op.is("custom-call"_op, "while"_op, "tuple"_op, "get-tuple-element"_op,
               "dynamic-update-slice"_op, "async-start"_op, "async-update"_op, "async-done"_op);
}

void CheckCarrier(Op op, Context& context) {
  if (MayCarryBuffers(op) || !op.passed()) return;
  const BufferCounts& buffers = context.state<BufferCounts>();
  for (size_t i = 0; i < op.operands().size(); ++i) {
    const Value operand = op.operand(i);
    if (buffers.In(operand.type()) == 0) continue;
    // An op that may not make a buffer has been reported for it.
    if (operand.op() && !MayCarryBuffers(operand.op())) return;
    context
        .Report(kBuffer, op.operand_place(i), "{} cannot take a buffer, but `{}` is `{}`",
                op.spelling(), operand, operand.type())
        .Help("make an array of it with a custom call to `Unpin`");
    return;
  }
  if (buffers.In(op.type()) == 0) return;
  context
      .Report(kBuffer, op.type_place(), "{} cannot give a buffer, but declares `{}`",
              op.is("parameter"_op) ? "a parameter of the entry" : op.spelling(), op.type())
      .Help("make one of an array with a custom call to `Pin`");
}

bool IsCalledBy(Computation computation, Opcode opcode) {
  for (const Op caller : computation.callers()) {
    if (caller.is(opcode)) return true;
  }
  return false;
}

void CheckBuffers(Module module, Context& context) {
  if (!module.is_hlo() || context.state<BufferCounts>().is_empty()) return;
  WriteTracker tracker(context);
  for (const Computation computation : module.computations()) {
    if (IsCalledBy(computation, "async-start"_op)) continue;
    // The next iteration writes what a loop's body returns.
    const bool is_loop = IsCalledBy(computation, "while"_op);
    for (const Op op : computation.ops()) {
      if (op.is_malformed()) continue;
      CheckCarrier(op, context);
      tracker.Visit(op, is_loop && op == computation.root() && op.is("tuple"_op));
    }
  }
}

const ModuleCheck kBuffers(kBuffer, CheckBuffers);

}  // namespace

BufferCounts::BufferCounts(const Context& context) : by_type_(context.module().types().size()) {
  // A tuple's members come before it.
  for (const Type type : context.module().types()) {
    uint64_t count = type.is_buffer() ? 1 : 0;
    for (const Type member : type.members()) count += In(member);
    by_type_[type.id()] = static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
    if (count != 0) is_empty_ = false;
  }
}

}  // namespace shape
