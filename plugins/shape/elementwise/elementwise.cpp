// Ops that compute each element of the result from the same element of each operand.
#include <cmath>

#include "../guards/family.h"
#include "../guards/quantized_ops.h"

namespace shape {
namespace {

const Rule kScalarOperand({
    .name = "scalar-operand",
    .severity = Severity::kOff,
    .summary = "In HLO, a select or clamp of arrays has no scalar predicate or bound.",
    .explanation =
        "Older XLA releases, and back ends built on them, need the scalar broadcast to "
        "the arrays' shape. StableHLO allows the scalar, and its lowering adds the broadcast.",
    .example = "p = pred[] parameter(0)\nx = f32[4] parameter(1)\ny = f32[4] select(p, x, x)",
});

constexpr Kinds kAnyKind = kPred | kNumber;

bool RequireAccuracy(const CheckedOp& op) {
  const Attribute accuracy = op.attribute("result_accuracy"_key);
  if (!accuracy) return true;
  const std::string_view mode = accuracy["mode"_key].string();
  for (const Key& key : {"atol"_key, "rtol"_key, "ulps"_key}) {
    const Attribute given = accuracy[key];
    const double tolerance = given.kind() == HLOCHECK_ATTRIBUTE_FLOAT
                                 ? given.real()
                                 : static_cast<double>(given.integer());
    const Place place = op.place("result_accuracy"_key);
    if (std::signbit(tolerance)) {
      return op.Fail(kAttribute, place, "`{}` of `result_accuracy` cannot be negative", key);
    }
    if (tolerance != 0 && mode != "TOLERANCE") {
      return op
          .Fail(kAttribute, place, "`{}` of `result_accuracy` must be 0 in mode `{}`", key, mode)
          .Help("a tolerance takes the mode `TOLERANCE`");
    }
  }
  return true;
}

// CHLO's unary ops take a tensor of unknown rank, but then also give one.
bool ProducesRankedAlike(const CheckedOp& op, const Shape& inferred) {
  const bool is_alike = inferred.is_unranked() == op.type().is_unranked();
  return op.Produces(inferred, is_alike ? op.computed_leeway() : kAnyScale);
}

template <Kinds kKinds>
bool CheckUnary(const CheckedOp& op) {
  const Operand input = op.input(0);
  return (op.is_hlo() ? RequireElement(op, input, kKinds) : RequireAccuracy(op)) &&
         ProducesRankedAlike(op.Citing("C1"), input);
}

template <Kinds kKinds>
bool CheckUnaryToReal(const CheckedOp& op) {
  const Operand input = op.input(0);
  if (!RequireXlaElement(op, input, kKinds)) return false;
  const Element element = input.element();
  return op.Citing("C1", "C2")
      .Produces(input.WithElement(element.is_complex() ? element.component() : element));
}

bool CheckFloatTest(const CheckedOp& op) {
  const Operand input = op.input(0);
  return RequireXlaElement(op, input, kFloat) &&
         ProducesRankedAlike(op.Citing("C1", ""), input.WithElement(op.element("pred"_element)));
}

bool CheckReducePrecision(const CheckedOp& op) {
  const auto require_from = [&](const Key& key, int64_t least, const char* constraint) {
    const int64_t bits = op.integer(key);
    return (bits >= least && bits <= INT32_MAX) ||
           op.Citing(constraint)
               .Fail(kAttribute, op.place(key), "{} must be from {} to {}", op.Spelled(key, bits),
                     least, INT32_MAX);
  };
  return require_from("exponent_bits"_key, 1, "C2") && require_from("mantissa_bits"_key, 0, "C3") &&
         CheckUnary<kFloat>(op);
}

bool HaveOneType(const Operand& a, const Operand& b) { return a.type() && a.type() == b.type(); }

bool RequireAlike(const CheckedOp& op, const Operand& lhs, const Operand& rhs, Kinds kinds,
                  Leeway leeway = kAnyScale) {
  if (!RequireXlaElement(op, lhs, kinds)) return false;
  return HaveOneType(lhs, rhs) ||
         ((rhs.is_unranked() || RequireArray(op, rhs)) &&
          RequireSameElement(op, lhs, rhs, leeway) && RequireSameDims(op, lhs, rhs));
}

// The result has the first's elements, and the dimensions of two neighbouring operands.
bool ProducesLikeBoth(const CheckedOp& op, const Operand& a, const Operand& b) {
  if (op.is_hlo() || HaveOneType(a, b) || b.is_unranked()) return op.Produces(a);
  if (a.is_unranked()) return op.Produces(b.WithElement(a.element()));
  Dims dims(a);
  return RequireCommonDims(op, {.first = a.index, .count = 2}, dims) &&
         op.Produces(dims.Of(a.element()));
}

// The same with other elements. Here StableHLO minds only the first's bounds.
bool ProducesFromBoth(const CheckedOp& op, const Operand& a, const Operand& b, Element element) {
  return op.Produces(a.WithElement(element)) &&
         (op.is_hlo() || HaveOneType(a, b) ||
          op.Produces(b.WithElement(element), kCompatible | kAnyBound));
}

template <Kinds kKinds>
bool CheckBinary(const CheckedOp& uncited) {
  const CheckedOp op = uncited.Citing("C1");
  const Operand lhs = op.input(0);
  const Operand rhs = op.input(1);
  return RequireAlike(op, lhs, rhs, kKinds) && ProducesLikeBoth(op, lhs, rhs);
}

bool CheckAdd(const CheckedOp& op) {
  if (op.is_hlo() || !HasQuantizedValue(op)) return CheckBinary<kAnyKind>(op);
  const Operand lhs = op.input(0);
  const Operand rhs = op.input(1);
  return RequireSameDims(op, lhs, rhs) && RequireQuantizedSum(op) && ProducesLikeBoth(op, lhs, rhs);
}

bool CheckComplex(const CheckedOp& op) {
  const Operand real = op.input(0);
  const Operand imaginary = op.input(1);
  if (!RequireAlike(op.Citing("C1"), real, imaginary, kFloat, kAnyPrecision) ||
      !RequireIdenticalElement(op.Citing("C1"), real, imaginary)) {
    return false;
  }
  const Element complex = ComplexOf(op.Citing("I1"), real);
  return complex && ProducesFromBoth(op.Citing("C2", "C3"), real, imaginary, complex);
}

bool RequireComparisonType(const CheckedOp& op, const Operand& input) {
  const std::string_view found = op.string("type"_key);
  const Element element = input.element();
  if (found.empty() || element.is_quantized()) return true;
  if (found == "TOTALORDER" && element.is_float()) return true;
  std::string_view expected = element.is_signed() ? "SIGNED" : "UNSIGNED";
  if (IsOf(element, kInexact)) expected = "FLOAT";
  return found == expected ||
         op.Fail(kAttribute, op.place("type"_key), "{} cannot compare `{}` elements",
                 op.Spelled("type"_key, found), element)
             .Help("write {}, or leave it out", op.Spelled("type"_key, expected));
}

bool CheckCompare(const CheckedOp& op) {
  const Operand lhs = op.input(0);
  const Operand rhs = op.input(1);
  if (!RequireAlike(op.Citing("C2", "C1"), lhs, rhs, kAnyKind)) return false;
  if (!RequireComparisonType(op.Citing("C3").Advising(op.is_stablehlo()), lhs) && op.is_hlo()) {
    return false;
  }
  return ProducesFromBoth(op.Citing("C2", ""), lhs, rhs, op.element("pred"_element));
}

// A predicate or a bound is a scalar, or has the dimensions of the data.
bool RequireScalarOrLike(const CheckedOp& op, const Operand& data, const Operand& control) {
  return control.is_scalar() || RequireSameDims(op, data, control);
}

bool AdviseOnScalar(const CheckedOp& op, const Operand& data, const Operand& control) {
  if (op.is_stablehlo() || !control.is_scalar() || data.is_scalar() ||
      !op.context().enabled(kScalarOperand)) {
    return false;
  }
  op.Fail(kScalarOperand, control, "{} applies the scalar `{}` to `{}`", op, control.name(), data)
      .Help("broadcast it to `{}` first", data.WithElement(control.element()));
  return true;
}

bool CheckSelect(const CheckedOp& op) {
  const Operand predicate = op.input(0);
  const Operand on_true = op.input(1);
  const Operand on_false = op.input(2);
  if (!RequireElement(op, predicate, kPred) ||
      !RequireAlike(op.Citing("C2"), on_true, on_false, kAnyKind, kExact) ||
      !RequireScalarOrLike(op.Citing("C1"), on_true, predicate)) {
    return false;
  }
  AdviseOnScalar(op, on_true, predicate);
  return ProducesLikeBoth(op.Citing("C2"), on_true, on_false);
}

bool CheckClamp(const CheckedOp& op) {
  if (!RequireArrays(op)) return false;
  const Operand input = op.input(1);
  for (const Operand& bound : {op.input(0), op.input(2)}) {
    if (!RequireSameElement(op.Citing("C3"), input, bound, kAnyScale) ||
        !RequireScalarOrLike(op.Citing(bound.index == 0 ? "C1" : "C2"), input, bound)) {
      return false;
    }
  }
  if (!AdviseOnScalar(op, input, op.input(0))) AdviseOnScalar(op, input, op.input(2));
  // StableHLO's verifier minds the result's bounds, but not the operand's.
  const bool has_open_sizes = op.is_stablehlo() && input.dynamic_dims() != 0;
  return op.Citing("C4").Produces(input,
                                  op.computed_leeway() | (has_open_sizes ? kAnyBound : kExact));
}

const OpCheck kRoundings(kResult,
                         {"cbrt", "ceil", "erf", "floor", "round-nearest-afz",
                          "round-nearest-even"},
                         Run<CheckUnary<kFloat>>);
const OpCheck kTranscendentals(kResult,
                               {"acos", "acosh", "asin", "asinh", "atanh", "cosh", "cosine",
                                "exponential", "exponential-minus-one", "log", "log-plus-one",
                                "logistic", "rsqrt", "sine", "sinh", "sqrt", "tan", "tanh"},
                               Run<CheckUnary<kInexact>>);
const OpCheck kBitCounts(kResult, {"count-leading-zeros", "popcnt"}, Run<CheckUnary<kInteger>>);
const OpCheck kNegate(kResult, {"negate"}, Run<CheckUnary<kNumber>>);
const OpCheck kNot(kResult, {"not"}, Run<CheckUnary<kPred | kInteger>>);
const OpCheck kSign(kResult, {"sign"}, Run<CheckUnary<kSigned | kInexact>>);
const OpCheck kAbs(kResult, {"abs"}, Run<CheckUnaryToReal<kSigned | kInexact>>);
const OpCheck kParts(kResult, {"real", "imag"}, Run<CheckUnaryToReal<kInexact>>);
const OpCheck kSpecialFunctions(kResult,
                                {"chlo._asin_acos_kernel", "chlo.atan", "chlo.bessel_i1e",
                                 "chlo.conj", "chlo.digamma", "chlo.erf_inv", "chlo.erfc",
                                 "chlo.lgamma", "chlo.square"},
                                Run<CheckUnary<kInexact>>);
const OpCheck kFloatTests(kResult,
                          {"is-finite", "chlo.is_inf", "chlo.is_neg_inf", "chlo.is_pos_inf"},
                          Run<CheckFloatTest>);
const OpCheck kReducePrecision(kResult, {"reduce-precision"}, Run<CheckReducePrecision>);

const OpCheck kAdd(kResult, {"add"}, Run<CheckAdd>);
const OpCheck kOnAnyKind(kResult, {"maximum", "minimum", "mulhi", "multiply"},
                         Run<CheckBinary<kAnyKind>>);
const OpCheck kOnNumbers(kResult,
                         {"divide", "power", "remainder", "shift-left", "shift-right-arithmetic",
                          "shift-right-logical", "subtract"},
                         Run<CheckBinary<kNumber>>);
const OpCheck kOnBits(kResult, {"and", "or", "xor"}, Run<CheckBinary<kPred | kInteger>>);
const OpCheck kOnInexact(kResult, {"atan2", "chlo.next_after", "chlo.polygamma", "chlo.zeta"},
                         Run<CheckBinary<kInexact>>);
const OpCheck kMakeComplex(kResult, {"complex"}, Run<CheckComplex>);
const OpCheck kCompare(kResult, {"compare"}, Run<CheckCompare>);

const OpCheck kSelect(kResult, {"select"}, Run<CheckSelect>);
const OpCheck kClamp(kResult, {"clamp"}, Run<CheckClamp>);

}  // namespace
}  // namespace shape
