// Ops that make values from nothing but a literal, a seed, a position or the device that they run
// on.
#include "../guards/constant_list.h"
#include "../guards/family.h"

namespace shape {
namespace {

bool CheckConstant(const CheckedOp& op) {
  if (op.is_hlo()) return true;
  const Type literal = op.attribute("literal"_key).type();
  if (!literal || literal == op.type()) return true;
  // A quantized constant is written in its storage type, with or without the sign.
  const Shape value(literal);
  const Element declared = op.declared().element();
  const bool is_stored =
      declared && declared.is_quantized() && value.element() &&
      (value.element() == declared.component() ||
       (value.element().is_signed() && value.element().bits() == declared.component().bits()));
  if (op.Citing("C1").Produces(is_stored ? value.WithElement(declared) : value, kExact))
    return true;
  return op.fault().Help("a constant has the type of its `value`");
}

bool RequireIotaDim(const CheckedOp& op) {
  return RequireArrayResult(op) &&
         RequireDim(op.Citing("C1"), "iota_dimension"_key, {op.type().rank(), "the result"});
}

bool CheckIota(const CheckedOp& op) {
  return RequireIotaDim(op) &&
         (IsOf(op.type().element(), kNumber | kQuantized) ||
          op.Fail(kElementType, op.type_place(), "{} counts in {} elements, not in `{}`", op,
                  KindsText(op.module(), kNumber), op.type().element()));
}

bool RequireDynamicIota(const CheckedOp& op) {
  return RequireIotaDim(op) && RequireResultSizes(op.Citing("C2"), 0, /*is_length_verified=*/false);
}

bool CheckDynamicIota(const CheckedOp& op) { return op.CheckUnlessMhlo(RequireDynamicIota); }

bool CheckRng(const CheckedOp& op) {
  const std::string_view distribution = op.string("distribution"_key);
  const bool is_normal = distribution == "rng_normal";
  if (!is_normal && distribution != "rng_uniform") {
    return op.Fail(kAttribute, op.place("distribution"_key),
                   "{} draws from `rng_uniform` or `rng_normal`, not from `{}`", op, distribution);
  }
  if (op.is_hlo() &&
      !RequireOperandCount(op, 2,
                           is_normal ? "a mean and a deviation" : "a lower and an upper bound")) {
    return false;
  }
  const Operand first = op.input(0);
  const Operand second = op.input(1);
  return RequireRank(op.Citing("I1"), first, 0) && RequireRank(op.Citing("I2"), second, 0) &&
         RequireElement(op.Citing("C2"), first, is_normal ? kFloat : kPred | kInteger | kFloat) &&
         RequireIdenticalElement(op.Citing("C1"), first, second) && RequireArrayResult(op) &&
         op.Citing("C1").Produces(op.declared().WithElement(first.element())) &&
         (op.is_hlo() || RequireResultSizes(op.Citing("C3"), 2));
}

void AdviseOnStateSize(const CheckedOp& op, const Operand& state) {
  const std::string_view algorithm = op.string("algorithm"_key);
  const bool is_philox = algorithm == "rng_philox";
  if (!is_philox && algorithm != "rng_three_fry") return;
  const int64_t words = state.element_count();
  if (state.element() != op.element("u64"_element) || SizesAgree(words, 2)) return;
  if (is_philox && words == 3) return;
  op.Advising().Citing("C2").Fail(kOperand, state, "{} needs a state of {} words, but {}",
                                  is_philox ? "`PHILOX`" : "`THREE_FRY`",
                                  is_philox ? "2 or 3" : "2", state.described());
}

bool ProducesNextState(const CheckedOp& op) {
  const Operand state = op.input(0);
  if (!op.ProducesAt(0, state.WithElement(op.type().element()), kCompatible | kAnyBound)) {
    return false;
  }
  op.Advising().ProducesAt(0, state);
  AdviseOnStateSize(op, state);
  return true;
}

// Its result is the new state and the bits, or the bits alone.
bool CheckRngBitGenerator(const CheckedOp& op) {
  if (op.is_stablehlo()) return ProducesNextState(op.Citing("C1"));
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

bool CheckRngState(const CheckedOp& op) {
  constexpr int64_t kWords[] = {2};
  return op.Produces(Shape::Array(op.element("u64"_element), kWords));
}

bool CheckDeviceId(const CheckedOp& op) { return op.Produces(op.scalar("u32"_element)); }

const OpCheck kConstant(kResult, {"constant"}, Run<CheckConstant>);
const OpCheck kDynamicIota(kResult, {"stablehlo.dynamic_iota"}, Run<CheckDynamicIota>);
const OpCheck kIota(kResult, {"iota"}, Run<CheckIota>);
const OpCheck kRng(kResult, {"rng"}, Run<CheckRng>);
const OpCheck kRngBitGenerator(kResult, {"rng-bit-generator"}, Run<CheckRngBitGenerator>);
const OpCheck kRngState(kResult, {"rng-get-and-update-state"}, Run<CheckRngState>);
const OpCheck kDeviceId(kResult, {"partition-id", "replica-id"}, Run<CheckDeviceId>);

}  // namespace
}  // namespace shape
