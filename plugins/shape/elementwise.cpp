// Ops that compute each element of the result from the same element of each operand.
#include "family.h"

namespace shape {
namespace {

const Rule kScalarOperand({
    .name = "scalar-operand",
    .severity = Severity::kOff,
    .summary = "A select or clamp of arrays has no scalar predicate or bound.",
    .explanation = "Older XLA releases, and back ends built on them, need the scalar broadcast to "
                   "the arrays' shape.",
    .example = "p = pred[] parameter(0)\nx = f32[4] parameter(1)\ny = f32[4] select(p, x, x)",
});

constexpr Kinds kAnyKind = kPred | kNumber;

template <Kinds kKinds>
bool CheckUnary(const Subject& op) {
  const Operand input = op.input(0);
  return RequireElement(op, input, kKinds) && op.Produces(input);
}

template <Kinds kKinds>
bool CheckUnaryToReal(const Subject& op) {
  const Operand input = op.input(0);
  if (!RequireElement(op, input, kKinds)) return false;
  const Element element = input.element();
  return op.Produces(input.WithElement(element.is_complex() ? element.component() : element));
}

bool CheckIsFinite(const Subject& op) {
  const Operand input = op.input(0);
  return RequireElement(op, input, kFloat) &&
         op.Produces(input.WithElement(op.element("pred"_element)));
}

bool CheckReducePrecision(const Subject& op) {
  const auto require_from = [&](const Key& key, int64_t least) {
    const int64_t bits = op.integer(key);
    return (bits >= least && bits <= INT32_MAX) ||
           op.Fail(kAttribute, op.place(key), "`{}={}` must be from {} to {}", key, bits, least,
                   INT32_MAX);
  };
  return require_from("exponent_bits"_key, 1) && require_from("mantissa_bits"_key, 0) &&
         CheckUnary<kFloat>(op);
}

bool RequireAlike(const Subject& op, const Operand& lhs, const Operand& rhs, Kinds kinds) {
  if (!RequireElement(op, lhs, kinds)) return false;
  return (lhs.type() && lhs.type() == rhs.type()) ||
         (RequireArray(op, rhs) && RequireSameElement(op, lhs, rhs) &&
          RequireSameDims(op, lhs, rhs));
}

template <Kinds kKinds>
bool CheckBinary(const Subject& op) {
  const Operand lhs = op.input(0);
  return RequireAlike(op, lhs, op.input(1), kKinds) && op.Produces(lhs);
}

bool CheckComplex(const Subject& op) {
  const Operand real = op.input(0);
  const Operand imaginary = op.input(1);
  if (!RequireAlike(op, real, imaginary, kFloat) || !RequireIdenticalElement(op, real, imaginary)) {
    return false;
  }
  const Element complex = ComplexOf(op, real);
  return complex && op.Produces(real.WithElement(complex));
}

bool RequireComparisonType(const Subject& op, const Operand& input) {
  const std::string_view found = op.string("type"_key);
  const Element element = input.element();
  if (found.empty() || (found == "TOTALORDER" && element.is_float())) return true;
  std::string_view expected = element.is_signed() ? "SIGNED" : "UNSIGNED";
  if (IsOf(element, kInexact)) expected = "FLOAT";
  return found == expected || op.Fail(kAttribute, op.place("type"_key),
                                      "`type={}` cannot compare `{}` elements", found, element)
                                  .Help("write `type={}`, or leave it out", expected);
}

bool CheckCompare(const Subject& op) {
  const Operand lhs = op.input(0);
  return RequireAlike(op, lhs, op.input(1), kAnyKind) && RequireComparisonType(op, lhs) &&
         op.Produces(lhs.WithElement(op.element("pred"_element)));
}

// A predicate or a bound is a scalar, or has the dimensions of the data.
bool RequireScalarOrLike(const Subject& op, const Operand& data, const Operand& control) {
  return control.is_scalar() || RequireSameDims(op, data, control);
}

bool AdviseOnScalar(const Subject& op, const Operand& data, const Operand& control) {
  if (!control.is_scalar() || data.is_scalar() || !op.context().enabled(kScalarOperand))
    return false;
  op.Fail(kScalarOperand, control, "{} applies the scalar `{}` to `{}`", op, control.name(), data)
      .Help("broadcast it to `{}` first", data.WithElement(control.element()));
  return true;
}

bool CheckSelect(const Subject& op) {
  const Operand predicate = op.input(0);
  const Operand on_true = op.input(1);
  if (!RequireElement(op, predicate, kPred) || !RequireAlike(op, on_true, op.input(2), kAnyKind) ||
      !RequireScalarOrLike(op, on_true, predicate)) {
    return false;
  }
  AdviseOnScalar(op, on_true, predicate);
  return op.Produces(on_true);
}

bool CheckClamp(const Subject& op) {
  if (!RequireArrays(op)) return false;
  const Operand input = op.input(1);
  for (const Operand& bound : {op.input(0), op.input(2)}) {
    if (!RequireSameElement(op, input, bound) || !RequireScalarOrLike(op, input, bound))
      return false;
  }
  if (!AdviseOnScalar(op, input, op.input(0))) AdviseOnScalar(op, input, op.input(2));
  return op.Produces(input);
}

const OpCheck kRoundings(kResult,
                         {"cbrt", "ceil", "erf", "floor", "round-nearest-afz",
                          "round-nearest-even"},
                         Infer<CheckUnary<kFloat>>);
const OpCheck kTranscendentals(kResult,
                               {"acos", "acosh", "asin", "asinh", "atanh", "cosh", "cosine",
                                "exponential", "exponential-minus-one", "log", "log-plus-one",
                                "logistic", "rsqrt", "sine", "sinh", "sqrt", "tan", "tanh"},
                               Infer<CheckUnary<kInexact>>);
const OpCheck kBitCounts(kResult, {"count-leading-zeros", "popcnt"}, Infer<CheckUnary<kInteger>>);
const OpCheck kNegate(kResult, {"negate"}, Infer<CheckUnary<kNumber>>);
const OpCheck kNot(kResult, {"not"}, Infer<CheckUnary<kPred | kInteger>>);
const OpCheck kSign(kResult, {"sign"}, Infer<CheckUnary<kSigned | kInexact>>);
const OpCheck kAbs(kResult, {"abs"}, Infer<CheckUnaryToReal<kSigned | kInexact>>);
const OpCheck kParts(kResult, {"real", "imag"}, Infer<CheckUnaryToReal<kInexact>>);
const OpCheck kIsFinite(kResult, {"is-finite"}, Infer<CheckIsFinite>);
const OpCheck kReducePrecision(kResult, {"reduce-precision"}, Infer<CheckReducePrecision>);

const OpCheck kOnAnyKind(kResult, {"add", "maximum", "minimum", "mulhi", "multiply"},
                         Infer<CheckBinary<kAnyKind>>);
const OpCheck kOnNumbers(kResult,
                         {"divide", "power", "remainder", "shift-left", "shift-right-arithmetic",
                          "shift-right-logical", "subtract"},
                         Infer<CheckBinary<kNumber>>);
const OpCheck kOnBits(kResult, {"and", "or", "xor"}, Infer<CheckBinary<kPred | kInteger>>);
const OpCheck kAtan2(kResult, {"atan2"}, Infer<CheckBinary<kInexact>>);
const OpCheck kMakeComplex(kResult, {"complex"}, Infer<CheckComplex>);
const OpCheck kCompare(kResult, {"compare"}, Infer<CheckCompare>);

const OpCheck kSelect(kResult, {"select"}, Infer<CheckSelect>);
const OpCheck kClamp(kResult, {"clamp"}, Infer<CheckClamp>);

}  // namespace
}  // namespace shape
