#include "precision.h"

#include <vector>

#include "op_traits.h"

namespace shape {
namespace {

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
    // A tuple's members come before it.
    by_type_.resize(context.module().types().size());
    for (const Type type : context.module().types()) {
      if (type.is_float()) by_type_[type.id()].Add(type.element().id());
      for (const Type member : type.members()) by_type_[type.id()].Add(by_type_[member.id()]);
    }
  }

  Floats In(const Shape& shape) const {
    if (shape.type()) return by_type_[shape.type().id()];
    return shape.is_array() && shape.element().is_float() ? Floats{shape.element().id()} : Floats{};
  }

 private:
  std::vector<Floats> by_type_;
};

// Settles most ops without a look at the tables.
bool HasArraysOfOneElement(const CheckedOp& op) {
  const List<Value> operands = op.operands();
  if (operands.empty()) return true;
  const Element first = operands.front().type().element();
  for (size_t i = 1; i < operands.size(); ++i) {
    if (operands[i].type().element() != first) return false;
  }
  return static_cast<bool>(first);
}

}  // namespace

bool RequireOnePrecision(const CheckedOp& op) {
  if (op.context().mixed_precision() || HasArraysOfOneElement(op)) return true;
  if (HasTrait(op, kMixesPrecisions)) return true;
  const Precisions& precisions = op.context().state<Precisions>();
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
