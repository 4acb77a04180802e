// Ops that pack, unpack or pass on values without touching them.
#include "family.h"

namespace shape {
namespace {

bool CheckTuple(const Subject& op) {
  return op.Citing("C1").PassesOn(
      op.TupleOf(op.input_count(), [&](size_t i) { return op.input(i); }));
}

bool CheckGetTupleElement(const Subject& op) {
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

bool CheckOptBarrier(const Subject& subject) {
  if (subject.is_hlo()) return subject.PassesOn(subject.input(0));
  const Subject op = subject.Citing("C1");
  if (!op.RequireResultCount(op.input_count())) return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!op.ProducesAt(i, op.input(i), kExact)) return false;
  }
  return true;
}

const OpCheck kTuple(kResult, {"tuple"}, Infer<CheckTuple>);
const OpCheck kGetTupleElement(kResult, {"get-tuple-element"}, Infer<CheckGetTupleElement>);
const OpCheck kOptBarrier(kResult, {"opt-barrier"}, Infer<CheckOptBarrier>);

}  // namespace
}  // namespace shape
