// Ops that make values from nothing but a seed, a position or the device that they run on.
#include "family.h"

namespace shape {
namespace {

bool CheckIota(const Subject& op) {
  if (!RequireArrayResult(op) ||
      !RequireDim(op, "iota_dimension"_key, {op.type().rank(), "the result"})) {
    return false;
  }
  return IsOf(op.type().element(), kNumber) ||
         op.Fail(kElementType, op.type_place(), "{} counts in {} elements, not in `{}`", op,
                 KindsText(kNumber), op.type().element());
}

bool CheckRng(const Subject& op) {
  const std::string_view distribution = op.string("distribution"_key);
  const bool is_normal = distribution == "rng_normal";
  if (!is_normal && distribution != "rng_uniform") {
    return op.Fail(kAttribute, op.place("distribution"_key),
                   "{} draws from `rng_uniform` or `rng_normal`, not from `{}`", op, distribution);
  }
  if (!RequireOperandCount(op, 2,
                           is_normal ? "a mean and a deviation" : "a lower and an upper bound")) {
    return false;
  }
  const Operand first = op.input(0);
  const Operand second = op.input(1);
  return RequireRank(op, first, 0) && RequireRank(op, second, 0) &&
         RequireElement(op, first, is_normal ? kFloat : kPred | kInteger | kFloat) &&
         RequireIdenticalElement(op, first, second) && RequireArrayResult(op) &&
         op.Produces(op.declared().WithElement(first.element()));
}

// Its result is the new state and the bits, or the bits alone.
bool CheckRngBitGenerator(const Subject& op) {
  const Shape declared = op.declared();
  if (!declared.is_tuple()) return true;
  if (declared.member_count() != 2) {
    op.Suspect({});
    return op.Fail(kResult, op.type_place(),
                   "{} declares `{}` but produces a pair: the new state and the bits", op,
                   declared);
  }
  const Shape results[] = {op.input(0), declared.member(1)};
  return op.Produces(Shape::Tuple(results), kCompatible);
}

bool CheckRngState(const Subject& op) {
  constexpr int64_t kWords[] = {2};
  return op.Produces(Shape::Array(op.element("u64"_element), kWords));
}

bool CheckDeviceId(const Subject& op) { return op.Produces(op.scalar("u32"_element)); }

const OpCheck kIota(kResult, {"iota"}, Infer<CheckIota>);
const OpCheck kRng(kResult, {"rng"}, Infer<CheckRng>);
const OpCheck kRngBitGenerator(kResult, {"rng-bit-generator"}, Infer<CheckRngBitGenerator>);
const OpCheck kRngState(kResult, {"rng-get-and-update-state"}, Infer<CheckRngState>);
const OpCheck kDeviceId(kResult, {"partition-id", "replica-id"}, Infer<CheckDeviceId>);

}  // namespace
}  // namespace shape
