// Parameters that training never changes.
#include <algorithm>
#include <unordered_set>
#include <vector>

#include "sources.h"

namespace hlocheck::numerics::singularities {
namespace {

const Rule kZeroGradient({
    .name = "zero-gradient",
    .severity = Severity::kOff,
    .summary = "No parameter has a gradient that is 0 for every input.",
    .explanation =
        "A parameter gets no gradient if the loss does not use it, uses a captured copy of it, or "
        "reaches it only through `round`, `sign`, `argmax` or `stop_gradient`. Training runs, and "
        "leaves it as it was initialised. To train through rounding, write "
        "`w + jax.lax.stop_gradient(jnp.round(w) - w)`. It is off by default, since a parameter "
        "may be frozen on purpose.",
    .example = "jax.grad(lambda p: jnp.sum(x @ jnp.round(p['w'])))(params)",
});

constexpr std::string_view kZeroGradientHelp =
    "check that the loss reads this parameter from its argument, and not only through `round`, "
    "`sign` or `stop_gradient`";

bool IsOneNumber(Node node) { return Source(node).element_count() == 1 || node.splat(); }

// The array of zeros that `node` is a multiple of. `0 * w`, as for a decay of 0, has none.
Node FindZeros(Node node, int& steps_left) {
  if (steps_left-- <= 0) return {};
  if (node.is("multiply"_op)) {
    for (const size_t side : {1, 0}) {
      if (!IsOneNumber(node.input(1 - side))) continue;
      if (const Node zeros = FindZeros(node.input(side), steps_left)) return zeros;
    }
    return {};
  }
  if (node.is("divide"_op, "negate"_op, "convert"_op, "all-reduce"_op) ||
      node.kind() == HLOCHECK_NODE_MANUAL_OUTPUT) {
    return FindZeros(node.input(0), steps_left);
  }
  if (node.is("select"_op)) {
    return FindZeros(node.input(1), steps_left) ? FindZeros(node.input(2), steps_left) : Node();
  }
  return node.splat() == 0 ? node : Node();
}

Node FindZeros(Node node) {
  int steps_left = 16;
  return FindZeros(node, steps_left);
}

struct Update {
  Node sum;
  Node zeros;
};

// `w - rate * 0`, or a moment's `beta * m + (1 - beta) * 0`, among the last ops before a result.
std::optional<Update> FindEmptyUpdate(Node result, Context& context) {
  Node zeros;
  Walk walk(context, result, {}, 96);
  const Node sum = walk.Each([&](Node node) {
    if (!node.type().is_float() || (node.is_op() && !node.is_elementwise())) return false;
    walk.AddInputsOf(node);
    return node.is("add"_op, "subtract"_op) && std::ranges::any_of(node.inputs(), [&](Node term) {
             zeros = FindZeros(term);
             return zeros && zeros != term && !term.is("convert"_op);
           });
  });
  return sum ? std::optional(Update{sum, zeros}) : std::nullopt;
}

// A function that only sets up an optimizer's state returns zeros too.
bool MayComputeLoss(Module module) {
  const auto sums_floats = [](Node reduce) { return reduce.type().is_float() && IsSum(reduce); };
  return !NodesOf(module, "dot"_op).empty() || !NodesOf(module, "convolution"_op).empty() ||
         std::ranges::any_of(NodesOf(module, "reduce"_op), sums_floats);
}

void CheckGradients(Module module, Context& context) {
  if (!context.enabled(kZeroGradient) || !module.entry()) return;
  if (!MayComputeLoss(module)) return;
  const List<Instance> instances = InstancesOf(module.entry());
  if (instances.empty()) return;
  const Instance entry = instances.front();

  // JAX drops a parameter that nothing reads, but not one that is updated.
  std::unordered_set<Id> types;
  for (const Value parameter : module.entry().parameters()) {
    for (const Node leaf : entry.sources(parameter)) types.insert(leaf.type().id());
  }
  std::unordered_set<Id> reported;
  size_t index = 0;
  for (const Value value : module.entry().results()) {
    for (const Node result : entry.sources(value)) {
      const size_t number = index++;
      const Type type = result.type();
      if (!type.is_float() || type.rank() == 0 || type.element_count() == 0) continue;
      if (const Node zeros = FindZeros(result)) {
        context
            .Report(
                kZeroGradient, zeros.place(),
                "result {}, of type `{}`, is 0 for every input: as a gradient it trains nothing",
                number, type)
            .Help(kZeroGradientHelp);
      } else if (const std::optional<Update> update = FindEmptyUpdate(result, context);
                 update && types.contains(type.id()) &&
                 reported.insert(update->zeros.id()).second) {
        context
            .Report(kZeroGradient, update->sum.place(),
                    "result {}, of type `{}`, is updated with a gradient that is 0 for every input",
                    number, type)
            .Note(update->zeros.place(), "the gradient is this constant")
            .Help(kZeroGradientHelp);
      }
    }
  }
}

const ModuleCheck kGradientCheck(kZeroGradient, CheckGradients);

}  // namespace
}  // namespace hlocheck::numerics::singularities
