// The logarithm of a probability that has already been rounded to 0.
#include <algorithm>
#include <numbers>

#include "../text.h"
#include "bounds.h"
#include "nan_gradient.h"
#include "probabilities.h"
#include "trial.h"

namespace hlocheck::numerics::singularities {
namespace {

const Rule kLogOfProbability({
    .name = "log-of-probability",
    .severity = Severity::kWarning,
    .summary = "No logarithm or reciprocal is taken of a softmax or a sigmoid.",
    .explanation =
        "Once a model is confident, its probabilities round to exactly 0 or 1. The logarithm is "
        "then infinite and the gradient NaN, often after hours of sound training. Under `grad` "
        "only a division by the probability may be left of the logarithm. Stay with the logits: "
        "`jax.nn.log_softmax(x)`, `jax.nn.log_sigmoid(x)`, and `jax.nn.log_sigmoid(-x)` for "
        "`log(1 - p)`.",
    .example = "loss = -jnp.sum(labels * jnp.log(jax.nn.softmax(logits)))",
});

// How far the logits go before the value rounds to 0.
double SaturationOf(const Probability& probability) {
  const Element element = probability.node.type().element();
  if (probability.is_complement) return (element.mantissa_bits() + 1) * std::numbers::ln2;
  // Only f16 keeps its subnormal numbers on every back end.
  const bool has_subnormals = probability.is_softmax && element == "f16"_element;
  return OverflowExponent(element) + (has_subnormals ? 9 * std::numbers::ln2 : 0);
}

bool CanSaturate(const Probability& probability, Context& context) {
  Node logits = Source(probability.logits);
  if (probability.is_softmax && logits.is("subtract"_op) &&
      IsNear(
          logits.input(1), [](Node node) { return Reduces(node, "maximum"_op); }, 2)) {
    logits = logits.input(0);
  }
  const Span span = context.state<Bounds>().Of(logits);
  const double limit = SaturationOf(probability);
  if (probability.is_softmax) return span.high - span.low > limit;
  return probability.is_complement != probability.is_negated ? span.high > limit
                                                             : span.low < -limit;
}

void ReportSaturation(Node sink, const Probability& probability, Context& context) {
  const std::string_view name = probability.is_softmax ? "softmax" : "sigmoid";
  const std::string limit = NumberText(std::ceil(SaturationOf(probability)));
  const bool is_one = probability.is_complement;
  const std::string when =
      probability.is_softmax
          ? Format("a logit is {} {}", limit, is_one ? "above the others" : "below the largest")
          : Format("its logit is {}{}", is_one ? "above " : "below -", limit);
  const bool divides = sink.is("divide"_op);
  context
      .Report(kLogOfProbability, sink.place(), "{} {}a {} is infinite once {}{}",
              divides ? "dividing by" : "the log of", is_one ? "1 minus " : "", name, when,
              divides ? "; the gradient of its log does this" : "")
      .Note(probability.node.place(), "this {} then rounds to {} in `{}`", name, is_one ? 1 : 0,
            probability.node.type().element())
      .Help("{}", !probability.is_softmax
                      ? (is_one ? "take the log from the logit: `jax.nn.log_sigmoid(-x)`"
                                : "take the log from the logit: `jax.nn.log_sigmoid(x)`")
                  : is_one
                      ? "keep the probability from 1: `jnp.minimum(p, 1 - jnp.finfo(p.dtype).eps)`"
                      : "take the log from the logits: `jax.nn.log_softmax(x)`");
}

// `sink` is infinite where `operand`, which is the probability or is computed from it, is `number`.
void CheckSink(Node sink, Node operand, double number, const Probability& probability,
               NodeSet& reported, Context& context) {
  const NodeSet& failed = context.state<FailedGuards>().nodes;
  if (reported.Has(probability.node) || failed.Has(probability.node) || failed.Has(sink)) return;
  if (probability.logits.splat() || !CanSaturate(probability, context)) return;

  // A guard after the logarithm may test the probability, or what was picked from it.
  const Instance reader = sink.instance();
  Trial saturated({.subjects = {probability.node},
                   .number = probability.is_complement ? 1.0 : 0.0,
                   .reader = reader},
                  context);
  Trial picked({.subjects = {SourceFor(operand, reader)}, .number = number, .reader = reader},
               context);
  Trial& trial = saturated.Of(operand).number == number ? saturated : picked;
  if (!trial.Of(sink).is_singular() || !trial.Spreads(sink, Trial::OtherMasks::kDoNotHide)) return;
  reported.Add(probability.node);
  ReportSaturation(sink, probability, context);
}

void CheckLogsOfProbabilities(Module module, Context& context) {
  if (!context.enabled(kLogOfProbability)) return;
  NodeSet reported;
  for (const Node log : NodesOf(module, "log"_op)) {
    if (!log.type().is_float()) continue;
    if (const std::optional<Probability> found = FindProbability(log.input(0))) {
      CheckSink(log, log.input(0), 0, *found, reported, context);
    }
  }
  for (const Node log : NodesOf(module, "log-plus-one"_op)) {
    if (!log.type().is_float()) continue;
    if (const std::optional<Probability> found = FindNegatedProbability(log.input(0))) {
      CheckSink(log, log.input(0), -1, *found, reported, context);
    }
  }
  for (const Node divide : NodesOf(module, "divide"_op)) {
    if (!MayBeProbability(divide.op().operand(1)) || !divide.type().is_float()) continue;
    const std::optional<Probability> found =
        FindProbability(SourceFor(divide.input(1), divide.instance()));
    // A sigmoid that divides a larger array is a learned scale, which no loss drives to 0.
    if (!found || (!found->is_softmax &&
                   Underlying(divide.input(1)).element_count() < divide.element_count())) {
      continue;
    }
    CheckSink(divide, divide.input(1), 0, *found, reported, context);
  }
}

const ModuleCheck kProbabilityCheck(kLogOfProbability, CheckLogsOfProbabilities);

}  // namespace
}  // namespace hlocheck::numerics::singularities
