// Ops that pack, unpack or pass on values without touching them.
#include "../guards/family.h"

namespace shape {
namespace {

bool CheckTuple(const CheckedOp& op) {
  return op.Citing("C1").PassesOn(
      op.TupleOf(op.input_count(), [&](size_t i) { return op.input(i); }));
}

bool CheckGetTupleElement(const CheckedOp& op) {
  const Operand tuple = op.input(0);
  if (!tuple.is_tuple()) {
    return op.Fail(kOperand, tuple, "{} needs a tuple, but {}", op, tuple.described());
  }
  const int64_t index = op.integer("index"_key);
  if (static_cast<uint64_t>(index) >= tuple.member_count()) {
    return op.Citing("C1")
        .Fail(kAttribute, op.place("index"_key), "{} is outside `{}`, which has {}",
              op.Spelled("index"_key, index), tuple.name(),
              Counted(tuple.member_count(), "element"))
        .Note(tuple.value.place(), "{}", tuple.described());
  }
  return op.Citing("C2").PassesOn(tuple.member(index));
}

bool CheckOptBarrier(const CheckedOp& uncited) {
  if (uncited.is_hlo()) return uncited.PassesOn(uncited.input(0));
  const CheckedOp op = uncited.Citing("C1");
  if (!op.RequireResultCount(op.input_count())) return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!op.ProducesAt(i, op.input(i), kExact)) return false;
  }
  return true;
}

const OpCheck kTuple(kResult, {"tuple"}, Run<CheckTuple>);
const OpCheck kGetTupleElement(kResult, {"get-tuple-element"}, Run<CheckGetTupleElement>);
const OpCheck kOptBarrier(kResult, {"opt-barrier"}, Run<CheckOptBarrier>);

}  // namespace
}  // namespace shape
