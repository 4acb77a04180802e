#include "probabilities.h"

#include <algorithm>
#include <cmath>

#include "../walk.h"

namespace hlocheck::numerics::singularities {
namespace {

using Found = std::optional<Probability>;

// The side of a `select` whose other side is 0, or the NaN that fills in for a bad index.
Node Unmasked(Node node) {
  node = Source(node);
  if (!node.is("select"_op)) return node;
  for (const size_t side : {1, 2}) {
    const std::optional<double> fill = node.input(3 - side).splat();
    if (fill && (*fill == 0 || std::isnan(*fill))) return Source(node.input(side));
  }
  return node;
}

// What `argmax`, `top_k` or sampling picked is not improbable.
bool PicksLikely(Node index) {
  const auto ranks = [](Node node) {
    return node.is("topk"_op, "sort"_op, "custom-call"_op) || Reduces(node, "maximum"_op) ||
           (node.is("reduce"_op) && node.inputs().size() > 2);
  };
  return IsNear(index, ranks, 5);
}

Found AsQuotient(Node node, Node numerator, Node denominator) {
  numerator = Unmasked(numerator);
  denominator = Source(denominator);
  if (denominator.is("add"_op)) {
    const Node term = SoleVariable(denominator);
    if (!term) return {};
    const bool adds_one = denominator.input(0).splat() == 1 || denominator.input(1).splat() == 1;
    denominator = Source(term);
    if (adds_one && denominator.is("exponential"_op)) {
      const bool is_negated = numerator.splat() == 1;
      if (!is_negated && !HaveOneSource(numerator, denominator)) return {};
      return Probability{.node = node, .logits = denominator.input(0), .is_negated = is_negated};
    }
  }
  if (!IsSum(denominator)) return {};
  // A contrastive loss picks its positive before it divides.
  if (numerator.is("slice"_op) || (numerator.is("gather"_op) && !PicksLikely(numerator.input(1)))) {
    numerator = Source(numerator.input(0));
  }
  if (!numerator.is("exponential"_op)) return {};
  // A sharded softmax sums on each device, and then across them.
  for (int sums = 0; sums < 3 && IsSum(denominator); ++sums) {
    denominator = Unmasked(denominator.input(0));
  }
  if (!HaveOneSource(numerator, denominator)) return {};
  return Probability{.node = node, .logits = numerator.input(0), .is_softmax = true};
}

// `exp(log_softmax(x))`.
Found AsExponential(Node node) {
  const Node difference = Source(node.input(0));
  if (!difference.is("subtract"_op)) return {};
  const Node log = Source(difference.input(1));
  if (!log.is("log"_op) || !IsSum(Source(log.input(0)))) return {};
  const Node terms = Source(Source(log.input(0)).input(0));
  if (!terms.is("exponential"_op) || !HaveOneSource(terms.input(0), difference.input(0))) return {};
  return Probability{.node = node, .logits = terms.input(0), .is_softmax = true};
}

Found AsProbability(Node node) {
  if (node.is("exponential"_op)) return AsExponential(node);
  if (node.is("logistic"_op)) return Probability{.node = node, .logits = node.input(0)};
  if (node.is("divide"_op)) return AsQuotient(node, node.input(0), node.input(1));
  if (!node.is("multiply"_op)) return {};
  const Node reciprocal = Source(node.input(1));
  if (!reciprocal.is("divide"_op) || reciprocal.input(0).splat() != 1) return {};
  return AsQuotient(node, node.input(0), reciprocal.input(1));
}

// What a clip to [0, 1] or an epsilon of 0 is applied to, or false. A bound that a narrow type may
// have rounded is left to `vanished-epsilon`.
Node BeforeIdleGuard(Node node) {
  if (!node.is("add"_op, "maximum"_op, "minimum"_op)) return {};
  const bool is_upper = node.is("minimum"_op);
  const Element element = node.type().element();
  if (is_upper ? element.bits() <= 16 : element == "f16"_element) return {};
  const double bound = is_upper ? 1 : 0;
  if (node.input(1).splat() == bound) return node.input(0);
  // `clip` has its bounds first.
  return !node.is("add"_op) && node.input(0).splat() == bound ? node.input(1) : Node();
}

// Floats that are given may be the weights of a mixture just as well.
bool IsOneHot(Node node) {
  node = Source(node);
  return node.is_parameter() ? !node.type().is_float()
                             : node.is("compare"_op) && !PicksLikely(node);
}

// Binary labels, or 1 less them.
bool IsLabels(Node node) {
  node = Source(node);
  if (node.is("subtract"_op) && node.input(0).splat() == 1) node = Source(node.input(1));
  return node.is_parameter() || IsOneHot(node);
}

class ProbabilityFinder {
 public:
  Found Find(Node node) {
    constexpr int kMostSteps = 24;
    if (++steps_ > kMostSteps) return {};
    node = Unmasked(node);
    if (!node.is_op()) return {};
    if (const Found found = AsProbability(node)) return found;
    if (node.is("slice"_op, "reverse"_op, "all-gather"_op)) return Find(node.input(0));
    if (const Node unguarded = BeforeIdleGuard(node)) return Find(unguarded);
    if (node.is("gather"_op, "dynamic-slice"_op)) return FindPicked(node);
    if (node.is("subtract"_op) && node.input(0).splat() == 1) return FindComplement(node.input(1));
    if (node.is("select"_op, "concatenate"_op)) return FindInBoth(node);
    if (node.is("multiply"_op)) return FindInProduct(node);
    if (node.is("divide"_op)) return Find(node.input(0));
    if (node.is("add"_op) && node.input(1).splat() == 1) return FindNegated(node.input(0));
    if (node.is("add"_op)) return FindBernoulli(node);
    if (node.is("dot"_op) && node.input(0).element_count() == node.input(1).element_count()) {
      return FindLabelled(node, IsOneHot);
    }
    if (node.is("reduce"_op, "reduce-window"_op) && CombinesWith(node, "multiply"_op))
      return Find(node.input(0));
    if (!IsSum(node)) return {};
    const Node terms = Source(node.input(0));
    if (node.input(0).element_count() == node.element_count() && node.is("reduce"_op)) return {};
    Found found = terms.is("multiply"_op) ? FindLabelled(terms, IsOneHot) : Found();
    if (terms.is("select"_op) && IsOneHot(terms.input(0))) found = Find(terms);
    return found && found->is_softmax && found->node.element_count() == terms.element_count()
               ? found
               : Found();
  }

  Found FindNegated(Node node) {
    node = Source(node);
    return node.is("negate"_op) ? FindComplement(node.input(0)) : Found();
  }

 private:
  Found FindPicked(Node node) {
    const Found found = Find(node.input(0));
    for (size_t i = 1; found && i < node.inputs().size(); ++i) {
      if (PicksLikely(node.input(i))) return {};
    }
    return found;
  }

  Found FindComplement(Node node) {
    // Only the probability itself reaches 1, and not a part of it.
    if (Source(node).is("multiply"_op, "divide"_op) && !AsProbability(Source(node))) return {};
    Found found = Find(node);
    if (found) found->is_complement = !found->is_complement;
    return found;
  }

  // `jnp.where(y, p, 1 - p)`, or `jnp.stack([1 - p, p])`.
  Found FindInBoth(Node node) {
    const List<Node> inputs = node.inputs();
    if (inputs.size() < 2) return {};
    const Found first = Find(inputs[inputs.size() - 2]);
    const Found second = first ? Find(inputs.back()) : Found();
    if (!second || (node.is("select"_op) && !IsLabels(inputs[0]))) return {};
    // `jnp.where(p > 0.5, p, 1 - p)` picks the likely side, as a stable sigmoid picks its form.
    const Node test = Source(inputs[0]);
    if (test.is("compare"_op) && test.input(0).type().is_float() &&
        (!Source(test.input(0)).is_parameter() || first->is_complement == second->is_complement)) {
      return {};
    }
    return first->is_complement ? first : second;
  }

  Found FindInProduct(Node product) {
    if (const Node variable = SoleVariable(product)) return Find(variable);
    const Found first = Find(product.input(0));
    return first && Find(product.input(1)) ? first : Found();
  }

  Found FindLabelled(Node product, bool (*is_labels)(Node)) {
    for (const size_t side : {0, 1}) {
      if (is_labels(product.input(side))) return Find(product.input(1 - side));
    }
    return {};
  }

  // `y * p + (1 - y) * (1 - p)`.
  Found FindBernoulli(Node sum) {
    const Node a = Source(sum.input(0));
    const Node b = Source(sum.input(1));
    if (!a.is("multiply"_op) || !b.is("multiply"_op)) return {};
    const Found first = FindLabelled(a, IsLabels);
    const Found second = first ? FindLabelled(b, IsLabels) : Found();
    if (!second || first->is_complement == second->is_complement) return {};
    return first->is_complement ? first : second;
  }

  int steps_ = 0;
};

}  // namespace

bool MayBeProbability(Value value, int depth) {
  constexpr int kMostDepth = 4;
  const Op op = Underlying(value).op();
  if (!op || depth == kMostDepth || op.is("exponential"_op, "logistic"_op)) return true;
  if (op.is("add"_op, "subtract"_op, "multiply"_op, "divide"_op, "negate"_op, "select"_op,
            "reduce-precision"_op)) {
    return std::ranges::any_of(op.operands(),
                               [&](Value operand) { return MayBeProbability(operand, depth + 1); });
  }
  return op.is("copy"_op) || (!op.is("constant"_op) && !op.opcode().is_elementwise());
}

std::optional<Probability> FindProbability(Node node) { return ProbabilityFinder().Find(node); }

std::optional<Probability> FindNegatedProbability(Node node) {
  return ProbabilityFinder().FindNegated(node);
}

}  // namespace hlocheck::numerics::singularities
