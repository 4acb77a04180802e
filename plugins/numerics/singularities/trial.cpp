#include "trial.h"

#include <algorithm>
#include <array>

#include "../walk.h"

namespace hlocheck::numerics::singularities {
namespace {

using Number = std::optional<double>;

Number Unary(Op op, double x) {
  if (op.is("negate"_op)) return -x;
  if (op.is("abs"_op)) return std::abs(x);
  if (op.is("not"_op) && op.type().element().is_bool()) return x == 0;
  if (op.is("convert"_op)) return op.type().element().is_bool() ? x != 0 : std::trunc(x);
  if (op.is("chlo.square"_op)) return x * x;
  if (op.is("sqrt"_op)) return std::sqrt(x);
  if (op.is("rsqrt"_op)) return 1 / std::sqrt(x);
  if (op.is("cbrt"_op)) return std::cbrt(x);
  if (op.is("log"_op)) return std::log(x);
  if (op.is("log-plus-one"_op)) return std::log1p(x);
  if (op.is("exponential"_op)) return std::exp(x);
  if (op.is("exponential-minus-one"_op)) return std::expm1(x);
  if (op.is("logistic"_op)) return 1 / (1 + std::exp(-x));
  if (op.is("sine"_op)) return std::sin(x);
  if (op.is("cosine"_op)) return std::cos(x);
  if (op.is("tan"_op)) return std::tan(x);
  if (op.is("sinh"_op)) return std::sinh(x);
  if (op.is("cosh"_op)) return std::cosh(x);
  if (op.is("tanh"_op)) return std::tanh(x);
  if (op.is("asin"_op)) return std::asin(x);
  if (op.is("acos"_op)) return std::acos(x);
  if (op.is("erf"_op)) return std::erf(x);
  if (op.is("floor"_op)) return std::floor(x);
  if (op.is("ceil"_op)) return std::ceil(x);
  if (op.is("round-nearest-even"_op)) return std::nearbyint(x);
  if (op.is("round-nearest-afz"_op)) return std::round(x);
  if (op.is("sign"_op)) return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x);
  if (op.is("is-finite"_op)) return std::isfinite(x);
  return {};
}

bool Compare(std::string_view direction, double x, double y) {
  if (direction == "NE") return x != y;
  if (x == y) return direction != "LT" && direction != "GT";
  return direction.starts_with('L') ? x < y : direction.starts_with('G') && x > y;
}

Number Binary(Op op, double x, double y) {
  if (op.is("compare"_op)) return Compare(op.string("direction"_key), x, y);
  if (op.is("add"_op)) return x + y;
  if (op.is("subtract"_op)) return x - y;
  if (op.is("multiply"_op, "dot"_op)) return x * y;
  if (op.is("maximum"_op)) return std::isnan(y) ? y : std::max(x, y);
  if (op.is("minimum"_op)) return std::isnan(y) ? y : std::min(x, y);
  if (op.is("divide"_op) && op.type().element().is_float()) return x / y;
  if (op.is("power"_op)) return std::pow(x, y);
  if (op.is("atan2"_op)) return std::atan2(x, y);
  if (!op.type().element().is_bool()) return {};
  if (op.is("and"_op)) return x != 0 && y != 0;
  if (op.is("or"_op)) return x != 0 || y != 0;
  return {};
}

// When one operand, `x`, decides the result alone.
Number Absorbed(Op op, double x, bool is_first) {
  if (op.is("and"_op, "multiply"_op, "dot"_op) && x == 0) return 0;
  if (op.is("or"_op) && op.type().element().is_bool() && x != 0) return 1;
  if (op.is("divide"_op) && op.type().element().is_float()) {
    const double quotient = is_first ? x : 1 / x;
    return quotient == 0 || !std::isfinite(quotient) ? Number(quotient) : Number();
  }
  if (std::isfinite(x)) return {};
  if (op.is("subtract"_op)) return is_first ? x : -x;
  return op.is("add"_op, "multiply"_op, "dot"_op) ? Number(x) : Number();
}

// XLA compiles a product with a converted bool as a `select`, so that its 0 wins over an infinity.
bool ActsAsSelect(Node factor) {
  if (factor.is("multiply"_op)) {
    if (factor.input(0).splat() == 1) {
      factor = factor.input(1);
    } else if (factor.input(1).splat() == 1) {
      factor = factor.input(0);
    }
  }
  return factor.is("convert"_op) && factor.op().operand(0).type().element().is_bool();
}

// It leaves the module or the trip, or is summed with sound numbers. A maximum or a sort, though,
// is right about an infinity.
bool IsPastMending(Node user) {
  return !user.is_op() || IsSum(user) ||
         user.is("dot"_op, "convolution"_op, "scatter"_op, "dynamic-update-slice"_op,
                 "reduce-window"_op, "reduce-scatter"_op);
}

// The gradient of `abs` goes through one of two selects, whatever their predicate is.
bool TakesOtherSideToo(Node gradient, const Reader& select) {
  return IsReadBy(gradient, [&](const Reader& other) {
    return other.node.is("select"_op) && other.input != select.input &&
           other.node.input(0) == select.node.input(0);
  });
}

bool Overflows(double number, Type type) {
  return type.is_float() && std::abs(number) > 1 &&
         std::log(std::abs(number)) >= OverflowExponent(type.element());
}

}  // namespace

Outcome Trial::Of(Node node, int depth) {
  constexpr int kMostDepth = 24;
  constexpr size_t kMostNodes = 1024;
  if (const Outcome* found = known_.Find(node)) return *found;
  if (depth > kMostDepth || known_.nodes().size() > kMostNodes || --budget_.steps < 0) return {};
  Outcome outcome = Compute(node, depth + 1);
  if (outcome.number && Overflows(*outcome.number, node.type())) *outcome.number *= INFINITY;
  if (!outcome.is_singular()) {
    outcome.cause = {};
  } else if (!outcome.cause) {
    outcome.cause = node;
  }
  return known_.Set(node, outcome);
}

Outcome Trial::Compute(Node node, int depth) {
  if (!node.type() || !node.type().is_array() || node.type().element().is_complex()) return {};
  if (const Number number = node.splat()) return {number};
  if (const Node from = MovedFrom(node)) return Of(from, depth);
  if (const Node from = node.is_op() ? Node() : ResidualFor(node, supposition_.reader))
    return Of(from, depth);
  for (const Node subject : supposition_.subjects) {
    if (node.type() == subject.type() && AreEqual(node, subject)) return {supposition_.number};
  }
  if (supposition_.is_diagonal) {
    if (node.is("iota"_op)) return {1};
    if (node.is("subtract"_op) && HaveOneSource(node.input(0), node.input(1))) return {0};
  }
  if (node.is("select"_op)) return OfSelect(node, depth);
  if (node.is_elementwise() || node.is("chlo.square"_op)) return OfElementwise(node, depth);
  if (const List<Node> conditions = ConditionsOf(node); !conditions.empty()) {
    return OfFirstTrue(conditions, depth);
  }
  return node.is("reduce"_op, "dot"_op, "slice"_op) ? OfRow(node, depth) : Outcome();
}

Outcome Trial::OfSelect(Node select, int depth) {
  if (const Number predicate = Of(select.input(0), depth).number) {
    const Node chosen = select.input(*predicate != 0 ? 1 : 2);
    return chosen.splat() ? Outcome{chosen.splat(), select} : Of(chosen, depth);
  }
  const Outcome first = Of(select.input(1), depth);
  return first.number && first.number == Of(select.input(2), depth).number ? first : Outcome();
}

Outcome Trial::OfFirstTrue(List<Node> conditions, int depth) {
  for (size_t i = 0; i < conditions.size(); ++i) {
    const Number holds = Of(conditions[i], depth).number;
    if (holds != 0) return holds ? Outcome{static_cast<double>(i)} : Outcome();
  }
  return {0};
}

// An op that mixes elements is known only if it stays within a row.
Outcome Trial::OfRow(Node node, int depth) {
  const int64_t rows = supposition_.rows;
  const int64_t count = node.element_count();
  if (count < rows || count <= 0) return {};
  const int64_t operand_count = node.input(0).element_count();
  if (operand_count <= rows && operand_count != count) return {};
  if (node.is("dot"_op)) {
    // Only on the way forward: behind a dot lies the rest of the model.
    const bool is_reached = std::ranges::any_of(std::array{0, 1}, [&](size_t side) {
      const Outcome* found = known_.Find(node.input(side));
      return found != nullptr && found->number;
    });
    return is_reached && operand_count > rows ? OfElementwise(node, depth) : Outcome();
  }
  if (node.is("reduce"_op) && node.inputs().size() != 2) return {};
  Outcome outcome = Of(node.input(0), depth);
  if (outcome.number && IsSum(node)) *outcome.number *= static_cast<double>(operand_count) / count;
  return outcome;
}

Outcome Trial::OfElementwise(Node node, int depth) {
  const List<Node> inputs = node.inputs();
  std::array<Number, 3> x;
  if (inputs.empty() || inputs.size() > x.size()) return {};
  Node cause;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Outcome input = Of(inputs[i], depth);
    x[i] = input.number;
    if (!cause) cause = input.cause;
  }
  if (!x[0] && !x[1]) return {};
  const Op op = node.op();
  if (inputs.size() == 1) return {x[0] ? Unary(op, *x[0]) : Number(), cause};
  if (inputs.size() == 3) {
    if (!op.is("clamp"_op) || !x[0] || !x[1] || !x[2]) return {};
    return {std::min(std::max(*x[1], *x[0]), *x[2]), cause};
  }
  for (const size_t side : {0, 1}) {
    if (!op.is("multiply"_op) || !ActsAsSelect(inputs[side])) continue;
    if (x[side] == 0 || x[1 - side] == 0) return {0};
    if (!x[side]) return {};
  }
  if (x[0] && x[1]) return {Binary(op, *x[0], *x[1]), cause};
  return {Absorbed(op, x[0] ? *x[0] : *x[1], x[0].has_value()), cause};
}

// Whether `user`, whose own value is not known, has some of the elements of `spoiled`.
bool Trial::PassesOn(Node spoiled, const Reader& user, OtherMasks other_masks) {
  const Node node = user.node;
  if (node.is("slice"_op, "concatenate"_op, "pad"_op)) return true;
  const bool is_unknown_mask = node.is("select"_op) && !Of(node.input(0)).number;
  if (other_masks == OtherMasks::kDoNotHide) {
    return is_unknown_mask || node.is("multiply"_op, "gather"_op, "dynamic-slice"_op);
  }
  return is_unknown_mask && TakesOtherSideToo(spoiled, user);
}

bool Trial::Spreads(Node node, OtherMasks other_masks) {
  constexpr size_t kFarEnough = 64;
  NodeSet spoiled;
  spoiled.Add(node);
  for (size_t next = 0; next < spoiled.size(); ++next) {
    const Outcome outcome = Of(spoiled[next]);
    for (const Reader reader : spoiled[next].readers()) {
      if (--budget_.steps < 0) return false;
      const Node user = reader.node;
      if (spoiled.Has(user)) continue;
      if (!Of(user).number) {
        if (IsPastMending(user)) return true;
        if (PassesOn(spoiled[next], reader, other_masks)) known_.Set(user, outcome);
      }
      if (!Of(user).is_singular()) continue;
      if (spoiled.size() == kFarEnough) return true;
      spoiled.Add(user);
    }
  }
  return false;
}

}  // namespace hlocheck::numerics::singularities
