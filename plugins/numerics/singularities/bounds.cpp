#include "bounds.h"

#include <algorithm>
#include <cmath>

#include "../walk.h"

namespace hlocheck::numerics::singularities {
namespace {

Span Hull(Span a, Span b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
Span Common(Span a, Span b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }
Span Negated(Span a) { return {-a.high, -a.low}; }
Span Magnitude(Span a) { return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high)}; }
Span Larger(Span a, Span b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }
Span Smaller(Span a, Span b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }

Span Product(Span a, Span b) {
  const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
  const auto [low, high] = std::minmax(
      {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return {low, high};
}

Span Reciprocal(Span a) {
  if (a.low < 0) return a.high < 0 ? Span{1 / a.high, 1 / a.low} : Span();
  return {std::max(1 / a.high, Bounds::kTiny), 1 / std::abs(a.low)};
}

Span Root(Span a) { return {std::sqrt(std::max(a.low, 0.0)), std::sqrt(std::max(a.high, 0.0))}; }

// Past an epsilon that is added or is a floor.
Node WithoutEpsilon(Node node) {
  node = Source(node);
  const Node variable = node.is("add"_op, "maximum"_op) ? SoleVariable(node) : Node();
  return variable ? Source(variable) : node;
}

// `x / norm(x)`, or `x * rsqrt(sum(x * x))`.
bool IsUnitVector(Node node) {
  node = Source(node);
  if (!node.is("divide"_op, "multiply"_op)) return false;
  Node root = WithoutEpsilon(node.input(1));
  bool divides = node.is("divide"_op);
  if (!divides && root.is("divide"_op) && root.input(0).splat() == 1) {
    root = WithoutEpsilon(root.input(1));
    divides = true;
  }
  if (!root.is(divides ? "sqrt"_op : "rsqrt"_op)) return false;
  const Node sum = WithoutEpsilon(root.input(0));
  if (!IsSum(sum)) return false;
  const Node x = SoleVariable(Source(sum.input(0)));
  return x && HaveOneSource(x, node.input(0));
}

bool IsCosine(Node node) {
  const Node product = IsSum(node) ? Source(node.input(0)) : node;
  return product.is("dot"_op, "multiply"_op) && IsUnitVector(product.input(0)) &&
         IsUnitVector(product.input(1));
}

}  // namespace

Span Bounds::Of(Node node, int depth) {
  constexpr int kMostDepth = 24;
  if (const Span* found = known_.Find(node)) return *found;
  if (depth > kMostDepth) return {};
  Span span = Compute(node, depth + 1);
  if (std::isnan(span.low) || std::isnan(span.high)) span = {};
  return known_.Set(node, span);
}

// What a `select` takes from one side, which its predicate may hold to one side of a constant.
Span Bounds::OfBranch(Node select, bool taken, int depth) {
  const Node value = select.input(taken ? 1 : 2);
  const Span span = Of(value, depth);
  const Node test = Source(select.input(0));
  if (!test.is("compare"_op)) return span;
  const std::string_view direction = test.op().string("direction"_key);
  const bool is_nan_test = direction == "NE" && test.input(0) == test.input(1);
  if (is_nan_test && taken) return Of(select.input(2), depth);
  const std::optional<double> limit = test.input(1).splat();
  if (!limit || direction == "EQ" || direction == "NE") return span;
  const Span side =
      direction.starts_with('G') == taken ? Span{*limit, kInfinity} : Span{-kInfinity, *limit};
  if (HaveOneSource(test.input(0), value)) return Common(span, side);
  const bool is_negated = value.is("negate"_op) && HaveOneSource(test.input(0), value.input(0));
  return is_negated ? Common(span, Negated(side)) : span;
}

Span Bounds::OfArithmetic(Node node, int depth) {
  const auto input = [&](size_t index) { return Of(node.input(index), depth); };
  if (node.is("negate"_op)) return Negated(input(0));
  if (node.is("abs"_op)) return Magnitude(input(0));
  if (node.is("maximum"_op)) return Larger(input(0), input(1));
  if (node.is("minimum"_op)) return Smaller(input(0), input(1));
  if (node.is("clamp"_op)) return Smaller(Larger(input(0), input(1)), input(2));
  if (node.is("sqrt"_op)) return Root(input(0));
  if (node.is("rsqrt"_op)) return Reciprocal(Root(input(0)));
  if (node.is("divide"_op)) return Product(input(0), Reciprocal(input(1)));
  if (node.is("tanh"_op, "sine"_op, "cosine"_op, "erf"_op, "sign"_op)) return {-1, 1};
  if (node.is("logistic"_op)) return {kTiny, 1};
  if (node.is("cosh"_op)) return {1, kInfinity};
  if (node.is("power"_op) && input(0).low >= 0) return {input(0).low > 0 ? kTiny : 0, kInfinity};
  if (node.is("add"_op, "subtract"_op)) {
    const Span other = node.is("add"_op) ? input(1) : Negated(input(1));
    return {input(0).low + other.low, input(0).high + other.high};
  }
  if (IsSquare(node)) return Product(Magnitude(input(0)), Magnitude(input(0)));
  if (node.is("multiply"_op)) return Product(input(0), input(1));
  if (node.is("exponential"_op)) {
    return {std::max(std::exp(input(0).low), kTiny), std::exp(input(0).high)};
  }
  if (node.is("log"_op)) return {std::log(std::max(input(0).low, 0.0)), std::log(input(0).high)};
  if (node.is("log-plus-one"_op)) {
    return {std::log1p(std::max(input(0).low, -1.0)), std::log1p(input(0).high)};
  }
  return {};
}

Span Bounds::Compute(Node node, int depth) {
  if (!node.type() || !node.type().is_array()) return {};
  if (const std::optional<double> number = node.splat()) return {*number, *number};
  if (node.type().element().is_bool()) return {0, 1};
  if (const Node from = MovedFrom(node)) return Of(from, depth);
  if (node.is("slice"_op, "dynamic-slice"_op, "gather"_op, "reverse"_op) ||
      Reduces(node, "maximum"_op) || Reduces(node, "minimum"_op)) {
    return Of(node.input(0), depth);
  }
  if (node.is("iota"_op)) return {0, static_cast<double>(node.element_count())};
  if (node.is("select"_op)) return Hull(OfBranch(node, true, depth), OfBranch(node, false, depth));
  if (IsUnitVector(node) || IsCosine(node)) return {-1, 1};
  if (IsSum(node) && node.is("reduce"_op) && node.element_count() > 0) {
    const double terms = static_cast<double>(node.input(0).element_count()) / node.element_count();
    return Product(Of(node.input(0), depth), {terms, terms});
  }
  if (node.is("dot"_op) && node.input(0) == node.input(1) && node.type().rank() < 2) {
    return {0, kInfinity};
  }
  if (!node.is_op() && node.type().element().is_integer()) {
    const Interval interval = node.interval();
    return {static_cast<double>(interval.low), static_cast<double>(interval.high)};
  }
  return OfArithmetic(node, depth);
}

}  // namespace hlocheck::numerics::singularities
