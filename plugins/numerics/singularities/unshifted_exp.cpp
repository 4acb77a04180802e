// A softmax, logsumexp or softplus that is written as in the textbook.

#include "../text.h"
#include "../walk.h"
#include "bounds.h"
#include "nan_gradient.h"
#include "trial.h"

namespace hlocheck::numerics::singularities {
namespace {

const Rule kUnshiftedExp({
    .name = "unshifted-exp",
    .severity = Severity::kOff,
    .summary = "A softmax, logsumexp or softplus subtracts the maximum before its exponential.",
    .explanation =
        "An exponential overflows above 88.7 in f32 and bf16, and above 11.1 in f16. The quotient "
        "or the logarithm that follows would be finite, but comes out as NaN or infinity. Use "
        "`jax.nn.softmax`, `jax.nn.logsumexp` or `jax.nn.softplus`. It is off by default, since "
        "the inputs may have a bound that the module does not show.",
    .example = "weights = jnp.exp(scores) / jnp.exp(scores).sum(-1, keepdims=True)",
});

// Whether a maximum or a logsumexp was subtracted from it, before or after it was scaled or masked.
bool IsShifted(Node exponent) {
  const auto is_shift = [](Node node) {
    const auto is_peak = [](Node peak) {
      return Reduces(peak, "maximum"_op) || CombinesWith(peak, "maximum"_op) ||
             peak.is("log"_op, "reduce-window"_op) ||
             (peak.is("maximum"_op) && !SoleVariable(peak));
    };
    const auto is_least = [](Node least) { return Reduces(least, "minimum"_op); };
    if (!node.is("subtract"_op)) return false;
    // A back end may work out a row's maximum in ways of its own.
    const Node shift = Source(node.input(1));
    if (shift.is_op() && shift.element_count() < node.element_count() && !shift.splat() &&
        !IsNear(shift, IsSum, 1)) {
      return true;
    }
    return IsNear(shift, is_peak, 3) || IsNear(node, is_least, 1);
  };
  return IsNear(exponent, is_shift, 2);
}

struct Term {
  Node exponential;
  bool has_peers;          // It is summed with other exponentials, and not just with a constant.
  bool has_floor = false;  // Something is added that may keep the sum from 0.
};

// An exponential among the terms of a sum.
std::optional<Term> FindTerm(Node node, bool has_peers, int& steps_left) {
  if (steps_left-- <= 0) return {};
  node = Source(node);
  if (node.is("exponential"_op)) return Term{node, has_peers};
  if (IsSum(node) || (node.is("reduce-window"_op) && CombinesWith(node, "add"_op)))
    return FindTerm(node.input(0), true, steps_left);
  // A softmax over segments scatters its sums, and gathers them again.
  if (node.is("gather"_op) && CombinesWith(Source(node.input(0)), "add"_op))
    return FindTerm(node.input(0), has_peers, steps_left);
  if (node.is("scatter"_op) && CombinesWith(node, "add"_op))
    return FindTerm(node.inputs().back(), true, steps_left);
  if (node.is("dot"_op)) {
    for (const Node factor : node.inputs()) {
      if (Source(factor).is("exponential"_op)) return Term{Source(factor), true};
    }
  }
  if (node.is("divide"_op) && node.input(1).splat()) {
    return FindTerm(node.input(0), has_peers, steps_left);
  }
  if (!node.is("add"_op, "multiply"_op, "select"_op)) return {};
  if (!node.is("add"_op) && !has_peers) return {};
  const bool adds_peers = node.is("add"_op) && !SoleVariable(node);
  for (const Node input : node.inputs()) {
    std::optional<Term> term = FindTerm(input, has_peers || adds_peers, steps_left);
    if (!term) continue;
    term->has_floor = term->has_floor || !node.is("multiply"_op);
    return term;
  }
  return {};
}

// `1 / (1 + exp(x))` goes to 0 as it should. It is NaN only if the exponential multiplies it.
Node ProductWith(Node quotient, Node exponential, Context& context) {
  if (HaveOneSource(quotient.input(0), exponential)) return quotient;
  Walk walk(context, quotient, {}, 24);
  return walk.Forward([&](const Reader& reader, std::monostate /*state*/) {
    if (!reader.node.is("multiply"_op, "negate"_op)) return false;
    walk.Add(reader.node);
    return reader.node.is("multiply"_op) && HaveOneSource(OtherInput(reader), exponential);
  });
}

// Negated distances never overflow, but can all underflow.
void ReportUnderflow(Node exponential, Node sink, Context& context) {
  context
      .Report(kUnshiftedExp, exponential.place(),
              "these exponentials can all be 0 in `{}`, as no maximum is subtracted first",
              exponential.type().element())
      .Note(sink.place(), "the logarithm of their sum is then infinite")
      .Help("use `jax.nn.logsumexp(x)`");
}

void CheckSumOfExponentials(Node sink, NodeSet& seen, Context& context) {
  Node sum = Source(sink.inputs().back());
  // The gradient of a quotient divides by the square.
  if (sink.is("divide"_op) && IsSquare(sum)) sum = Source(sum.input(0));
  if (!sink.type().is_float() || (sum.is("exponential"_op) && !sink.is("log-plus-one"_op))) return;
  int steps_left = 12;
  const std::optional<Term> term = FindTerm(sum, false, steps_left);
  if (!term || seen.Has(term->exponential)) return;
  const Node exponential = term->exponential;
  if (context.state<FailedGuards>().nodes.Has(exponential)) return;

  const Node exponent = exponential.input(0);
  const double limit = OverflowExponent(exponential.type().element());
  if (IsShifted(exponent)) return;
  if (const Span span = context.state<Bounds>().Of(exponent); span.high < limit) {
    const bool can_vanish =
        term->has_peers && !term->has_floor && span.high <= 0 && std::isinf(span.low);
    if (can_vanish && sink.is("log"_op) && seen.Add(exponential))
      ReportUnderflow(exponential, sink, context);
    return;
  }
  if (!term->has_peers) {
    const Node spoiled = sink.is("divide"_op) ? ProductWith(sink, exponential, context) : sink;
    if (!spoiled) return;
    // A guard tests `x`, also where the exponent is `-x` or `beta * x`.
    const Node variable = SoleVariable(Source(exponent));
    const auto overflows_at = [&](double number) {
      Trial trial({{Source(variable ? variable : exponent)}, number}, context);
      return trial.Of(spoiled).is_singular() &&
             trial.Spreads(spoiled, Trial::OtherMasks::kDoNotHide);
    };
    if (!overflows_at(100 * limit) && !overflows_at(-100 * limit)) return;
  }
  seen.Add(exponential);
  context
      .Report(kUnshiftedExp, exponential.place(),
              "this exponential overflows `{}` above {}, and no maximum is subtracted first",
              exponential.type().element(), NumberText(limit, 4))
      .Note(sink.place(),
            sink.is("divide"_op) ? "the quotient is then NaN" : "the logarithm is then infinite")
      .Help(term->has_peers ? "use `jax.nn.softmax(x)` or `jax.nn.logsumexp(x)`"
                            : "use `jax.nn.softplus(x)` or `jax.nn.sigmoid(x)`");
}

void CheckExponentials(Module module, Context& context) {
  if (!context.enabled(kUnshiftedExp)) return;
  NodeSet seen;
  for (const Opcode opcode : {"log"_op, "log-plus-one"_op, "divide"_op}) {
    for (const Node sink : NodesOf(module, opcode)) CheckSumOfExponentials(sink, seen, context);
  }
}

const ModuleCheck kExponentialCheck(kUnshiftedExp, CheckExponentials);

}  // namespace
}  // namespace hlocheck::numerics::singularities
