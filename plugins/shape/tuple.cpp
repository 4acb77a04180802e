// Ops that pack, unpack or pass on values without touching them.
#include "family.h"

namespace shape {
namespace {

bool CheckTuple(const Subject& op) {
  return op.PassesOn(op.TupleOf(op.input_count(), [&](size_t i) { return op.input(i); }));
}

bool CheckGetTupleElement(const Subject& op) {
  const Operand tuple = op.input(0);
  if (!tuple.is_tuple()) {
    return op.Fail(kOperand, tuple, "{} needs a tuple, but {}", op, tuple.described());
  }
  const int64_t index = op.integer("index"_key);
  if (static_cast<uint64_t>(index) >= tuple.member_count()) {
    return op
        .Fail(kAttribute, op.place("index"_key), "`index={}` is outside `{}`, which has {}", index,
              tuple.name(), Counted(tuple.member_count(), "element"))
        .Note(tuple.value.place(), "{}", tuple.described());
  }
  return op.PassesOn(tuple.member(index));
}

bool CheckOptBarrier(const Subject& op) { return op.PassesOn(op.input(0)); }

const OpCheck kTuple(kResult, {"tuple"}, Infer<CheckTuple>);
const OpCheck kGetTupleElement(kResult, {"get-tuple-element"}, Infer<CheckGetTupleElement>);
const OpCheck kOptBarrier(kResult, {"opt-barrier"}, Infer<CheckOptBarrier>);

}  // namespace
}  // namespace shape
