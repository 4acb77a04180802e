#include "precision.h"

#include <algorithm>
#include <iterator>

namespace shape {
namespace {

// The ops that accumulate in another precision, or only move values about.
constexpr std::string_view kMixingOpcodes[] = {"all-gather",
                                               "all-gather-done",
                                               "all-gather-start",
                                               "all-reduce",
                                               "all-reduce-done",
                                               "all-reduce-start",
                                               "async-done",
                                               "async-start",
                                               "async-update",
                                               "call",
                                               "collective-permute",
                                               "collective-permute-done",
                                               "collective-permute-start",
                                               "composite",
                                               "conditional",
                                               "convolution",
                                               "copy-done",
                                               "copy-start",
                                               "custom-call",
                                               "domain",
                                               "dot",
                                               "fusion",
                                               "get-tuple-element",
                                               "infeed",
                                               "opt-barrier",
                                               "outfeed",
                                               "ragged-dot",
                                               "recv",
                                               "recv-done",
                                               "reduce-window",
                                               "scaled-dot",
                                               "scan",
                                               "send",
                                               "send-done",
                                               "sort",
                                               "tuple",
                                               "while"};

// The first two float types that were seen.
struct Floats {
  void Add(Id element) {
    if (first == kNone) first = element;
    if (second == kNone && element != first) second = element;
  }
  void Add(const Floats& other) {
    Add(other.first);
    Add(other.second);
  }

  Id first = kNone;
  Id second = kNone;
};

class Precisions {
 public:
  explicit Precisions(const Context& context) {
    for (const std::string_view name : kMixingOpcodes) {
      const Id opcode = Opcode::Named(name).id();
      may_mix_.resize(std::max<size_t>(may_mix_.size(), opcode + 1));
      may_mix_.at(opcode) = true;
    }
    // A tuple's members come before it.
    by_type_.resize(context.module().types().size());
    for (const Type type : context.module().types()) {
      if (type.is_array() && type.element().is_float())
        by_type_[type.id()].Add(type.element().id());
      for (const Type member : type.members()) by_type_[type.id()].Add(by_type_[member.id()]);
    }
  }

  bool MayMix(Opcode opcode) const {
    return opcode.id() < may_mix_.size() && may_mix_[opcode.id()];
  }

  Floats In(const Shape& shape) const {
    if (shape.type()) return by_type_[shape.type().id()];
    return shape.is_array() && shape.element().is_float() ? Floats{shape.element().id()} : Floats{};
  }

 private:
  std::vector<bool> may_mix_;
  std::vector<Floats> by_type_;
};

// Settles most ops without a look at the tables.
bool HasArraysOfOneElement(const Subject& op) {
  const List<Value> operands = op.operands();
  if (operands.empty()) return true;
  const Element first = operands.front().type().element();
  for (size_t i = 1; i < operands.size(); ++i) {
    if (operands[i].type().element() != first) return false;
  }
  return static_cast<bool>(first);
}

}  // namespace

bool RequireOnePrecision(const Subject& op) {
  if (op.context().mixed_precision() || HasArraysOfOneElement(op)) return true;
  const Precisions& precisions = op.context().state<Precisions>();
  if (precisions.MayMix(op.opcode())) return true;
  Floats seen;
  for (size_t i = 0; i < op.input_count(); ++i) {
    seen.Add(precisions.In(op.ShapeOf(op.operand(i))));
    if (seen.second == kNone) continue;
    return op
        .Fail(kMixedPrecision, op.input(i), "{} mixes `{}` and `{}`: {}", op,
              op.element({seen.first}), op.element({seen.second}), op.input(i).described())
        .Help(
            "convert to one precision, or set `target.mixed-precision` if the back end mixes them");
  }
  return true;
}

}  // namespace shape
