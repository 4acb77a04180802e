// Normalising over an axis that has one element.
#include <algorithm>
#include <vector>

#include "../walk.h"
#include "sources.h"

namespace hlocheck::numerics::singularities {
namespace {

const Rule kUnitAxis({
    .name = "unit-axis",
    .severity = Severity::kOff,
    .summary = "Nothing is normalised over an axis of size 1.",
    .explanation =
        "One element is its own maximum, mean and sum. So its softmax is always 1, its "
        "standardised value is always 0, and no gradient passes. Name the axis that was meant, "
        "and use `jax.nn.sigmoid` for a single logit. It is off by default, since general code, "
        "such as a top-k router with k = 1, may do this harmlessly.",
    .example = "probability = jax.nn.softmax(x @ w, axis=-1)  # w has the shape (d, 1)",
});

bool ReducesOneElement(Op reduce) {
  const Type type = reduce.operand(0).type();
  const Ints dimensions = reduce.ints("dimensions"_key);
  return type.is_float() && !dimensions.empty() &&
         std::ranges::all_of(dimensions, [&](int64_t dim) { return type.dim(dim) == 1; });
}

// Whether `reduced` is `x`, or its square, magnitude or exponential.
bool IsMeasureOf(Node reduced, Node x) {
  if (HaveOneSource(reduced, x)) return true;
  const Node measure = Source(reduced);
  const Node variable = SoleVariable(measure);
  return variable && measure.is("multiply"_op, "chlo.square"_op, "abs"_op, "exponential"_op) &&
         HaveOneSource(variable, x);
}

// The op that takes the statistic out of the array that it was computed from.
Node FindNormalisation(Node reduce, Context& context) {
  Walk walk(context, reduce, {}, 48);
  return walk.Forward([&](const Reader& reader, std::monostate /*state*/) {
    const Node user = reader.node;
    const bool removes =
        (user.is("subtract"_op, "divide"_op) && reader.input == 1) ||
        (user.is("multiply"_op) && Source(user.input(reader.input)).is("rsqrt"_op));
    if (removes && IsMeasureOf(reduce.input(0), OtherInput(reader))) return true;
    if (MovedFrom(user) || SoleVariable(user) || user.is("select"_op)) walk.Add(user);
    return false;
  });
}

// A softmax or a standardisation has two statistics, and the second is computed from the first.
bool Follows(Node reduce, const NodeSet& normalised) {
  Node node = reduce.input(0);
  for (int step = 0; step < 3 && node; ++step, node = SoleVariable(Source(node))) {
    if (normalised.Has(Source(node))) return true;
  }
  return false;
}

void CheckAxes(Module module, Context& context) {
  if (!context.enabled(kUnitAxis)) return;
  NodeSet normalised;
  NodeSet operands;
  for (const Node reduce : NodesOf(module, "reduce"_op)) {
    if (reduce.inputs().size() != 2 || !ReducesOneElement(reduce.op())) continue;
    const Node normalisation = FindNormalisation(reduce, context);
    if (!normalisation) continue;
    normalised.Add(normalisation);
    if (Follows(reduce, normalised) || !operands.Add(Source(reduce.input(0)))) {
      continue;
    }
    context
        .Report(kUnitAxis, reduce.place(),
                "`{}` is normalised over axis {}, which has one element, so its values are lost",
                reduce.input(0).type(), reduce.op().ints("dimensions"_key).front())
        .Note(normalisation.place(), normalisation.is("subtract"_op)
                                         ? "each element is subtracted from itself here"
                                         : "each element is divided by its own size here")
        .Help("pass the `axis` that was meant, or use `jax.nn.sigmoid` for a single logit");
  }
}

const ModuleCheck kAxisCheck(kUnitAxis, CheckAxes);

}  // namespace
}  // namespace hlocheck::numerics::singularities
