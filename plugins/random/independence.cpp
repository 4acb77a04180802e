#include "independence.h"

#include <algorithm>
#include <array>
#include <set>

namespace hlocheck::random {
namespace {

constexpr size_t kMostEdges = 1000;
constexpr size_t kMostNearEdges = 16;
constexpr size_t kMostInputsCompared = 64;

bool IsProduct(Node node) { return node.is("dot"_op, "convolution"_op); }
bool IsElementwise(Node node) { return Rearranges(node) || node.is_elementwise(); }

NodeSet EffectsOf(const Draw& draw) {
  return Downstream(std::array{draw.shaped}, kMostEdges, [](Node /*node*/) { return true; });
}

// A node that reads `first`, which follows from only one draw, and `second`, from only the other.
struct Meeting {
  Node node;
  Node first;
  Node second;
};

std::vector<Meeting> MeetingsOf(const NodeSet& first, const NodeSet& second) {
  std::vector<Meeting> meetings;
  NodeSet seen;
  size_t edges = 0;
  for (const Node own : second) {
    if (first.Has(own)) continue;
    for (const Reader reader : own.readers()) {
      if (++edges > 2 * kMostEdges) return meetings;
      if (reader.node.inputs().size() > kMostInputsCompared || !seen.Add(reader.node)) continue;
      for (const Node other : reader.node.inputs()) {
        if (first.Has(other) && !second.Has(other)) meetings.push_back({reader.node, other, own});
      }
    }
  }
  return meetings;
}

Node Unarranged(Node node) {
  for (size_t i = 0; i < kMostNearEdges; ++i) {
    if (!Rearranges(node) && !node.is("convert"_op, "reverse"_op)) break;
    node = node.input(0);
  }
  return node;
}

// What a use applies the sample to.
std::vector<Node> DataOf(const Draw& draw, Node use) {
  std::vector<Node> data;
  if (use.inputs().size() > kMostInputsCompared) return data;
  for (const Node input : use.inputs()) {
    if (!draw.sample.Has(input) && !input.splat()) data.push_back(input);
  }
  return data;
}

// The sums, and the whole arrays that they add up.
std::vector<Node> TermsOf(std::vector<Node> terms) {
  for (size_t next = 0; next < terms.size() && next < kMostNearEdges; ++next) {
    const Node sum = terms[next];
    if (!sum.is("add"_op, "subtract"_op)) continue;
    for (const Node term : sum.inputs()) {
      if (!term.splat() && Underlying(term).element_count() == sum.element_count())
        terms.push_back(term);
    }
  }
  return terms;
}

bool HasEqual(const std::vector<Node>& nodes, Node wanted) {
  return std::ranges::any_of(nodes, [&](Node node) { return node.Equals(wanted); });
}

bool ContractAlike(Node a, Node b) {
  return std::ranges::equal(a.op().ints("lhs_contracting_dims"_key),
                            b.op().ints("lhs_contracting_dims"_key)) &&
         std::ranges::equal(a.op().ints("rhs_contracting_dims"_key),
                            b.op().ints("rhs_contracting_dims"_key));
}

// Whether a product between two masks has weights that another has too. Then the second mask is
// the first's in the backward pass, or in the next step of a recurrence.
bool SharesWeights(const NodeSet& between, const NodeSet& before, const NodeSet& after) {
  std::vector<Node> products;
  for (const NodeSet* nodes : {&before, &after})
    std::ranges::copy_if(*nodes, std::back_inserter(products), IsProduct);
  for (const Node product : between) {
    if (!IsProduct(product)) continue;
    const size_t side = between.Has(product.input(0)) ? 1 : 0;
    const Node weights = product.input(side);
    if (between.Has(weights)) continue;
    const auto shares = [&](Node other) {
      if (other == product) return false;
      if (!before.Has(other))
        return other.input(side).Equals(weights) && ContractAlike(product, other);
      return std::ranges::any_of(
          other.inputs(), [&](Node input) { return Unarranged(input) == Unarranged(weights); });
    };
    if (std::ranges::any_of(products, shares)) return true;
  }
  return false;
}

// Whether an earlier product's input meets weights that the first draw has changed, as it does
// after a gradient step.
bool RereadsInput(const NodeSet& between, const NodeSet& before) {
  NodeSet inputs;
  for (const Node node : before) {
    if (IsProduct(node) && !between.Has(node)) inputs.Add(node.input(0));
  }
  return std::ranges::any_of(
      between, [&](Node node) { return IsProduct(node) && inputs.Has(node.input(0)); });
}

// Whether their first uses do the same thing. A mask's complement does not, nor does a transpose.
bool AreAppliedAlike(const Draw& first, const Draw& second) {
  const Node a = first.uses.front();
  const Node b = second.uses.front();
  if (!a.is_op() || !b.is(a.op().opcode()) || a.inputs().size() != b.inputs().size()) return false;
  if (a.is("add"_op, "multiply"_op)) return true;
  for (size_t i = 0; i < a.inputs().size() && i < kMostInputsCompared; ++i) {
    const bool is_sample = first.sample.Has(a.input(i));
    if (is_sample != second.sample.Has(b.input(i)) ||
        a.input(i).splat().has_value() != b.input(i).splat().has_value() ||
        (is_sample && a.input(i).is("transpose"_op) != b.input(i).is("transpose"_op))) {
      return false;
    }
  }
  return ContractAlike(a, b);
}

// As in `mean + deviation * noise`.
bool ScalesNoise(const Draw& draw) {
  const Node use = draw.uses.front();
  return draw.distributions == kNormal && use.is("multiply"_op) &&
         std::ranges::any_of(use.readers(), [](Reader reader) { return reader.node.is("add"_op); });
}

// Whether the second draw is applied to what the first has already changed.
bool IsAppliedOnTop(const Draw& first, const Draw& second) {
  const Node first_use = first.uses.front();
  const Node second_use = second.uses.front();
  // Noise may also be added to a function of inputs that were drawn.
  const bool adds_noise = second_use.is("add"_op, "subtract"_op);
  if (!AreAppliedAlike(first, second) &&
      (!second_use.is("add"_op) || first_use.is("subtract"_op, "multiply"_op))) {
    return false;
  }
  // What comes by way of a sum, such as a loss, only weighs the draw. A mask that comes back in
  // another loop may be the backward pass's.
  const NodeSet before = Upstream(DataOf(second, second_use), kMostEdges, [&](Node node) {
    return node.element_count() != 0 && !node.type().element().is_unsigned() &&
           !node.is("reduce"_op) && (adds_noise || node.kind() != HLOCHECK_NODE_LOOP_RESULT);
  });
  // After the first draw's forward and backward uses comes another pass.
  if (!before.Has(first_use) ||
      std::ranges::count_if(first.uses, [&](Node use) { return before.Has(use); }) > 1) {
    return false;
  }
  const NodeSet between = Downstream(std::array{first_use}, 4 * kMostEdges,
                                     [&](Node node) { return before.Has(node); });
  if (adds_noise) {
    // A step that starts from where the first noise was not yet added optimizes a fixed sample.
    const std::vector<Node> terms = TermsOf(DataOf(second, second_use));
    const bool steps_from_before = !HasEqual(terms, first_use) &&
                                   std::ranges::any_of(DataOf(first, first_use), [&](Node data) {
                                     return HasEqual(terms, data);
                                   });
    return !steps_from_before && !RereadsInput(between, before);
  }
  // A choice, such as a flip, that is made again after a model undoes the first.
  if (second_use.is("select"_op) && second.shaped.element_count() == 1 &&
      DataOf(second, second_use).size() == 2) {
    return !std::ranges::any_of(between, IsProduct);
  }
  if (SharesWeights(between, before, EffectsOf(second))) return false;
  // With no layer between them, it may be a backward pass that draws its mask again.
  return std::ranges::any_of(between, IsProduct) || (ScalesNoise(first) && ScalesNoise(second));
}

// Whether it is made in a few steps, none of them random, as weights are.
bool IsPlain(const std::vector<Node>& data) {
  constexpr size_t kMostNodes = 40;
  return Upstream(data, 4 * kMostNodes, [](Node /*node*/) { return true; }).size() < kMostNodes;
}

// Whether one is the other, or a small step from it, as in a finite difference.
bool AreNeighbours(const std::vector<Node>& first, const std::vector<Node>& second) {
  const std::vector<Node> others = TermsOf(second);
  return std::ranges::any_of(TermsOf(first), [&](Node term) { return HasEqual(others, term); });
}

Node FindReader(const NodeSet& nodes, bool (*is_wanted)(Node)) {
  for (const Node node : nodes) {
    for (const Reader reader : node.readers()) {
      if (is_wanted(reader.node)) return reader.node;
    }
  }
  return {};
}

// For draws that are applied side by side, to unrelated data.
std::optional<Evidence> FindParallelUse(const Draw& first, const Draw& second) {
  const Node first_use = first.uses.front();
  const Node second_use = second.uses.front();
  if (!first_use.is("add"_op, "multiply"_op, "select"_op) || !AreAppliedAlike(first, second) ||
      second_use.element_count() != second.shaped.element_count()) {
    return {};
  }
  const std::vector<Node> first_data = DataOf(first, first_use);
  const std::vector<Node> second_data = DataOf(second, second_use);
  if (first_data.empty() || second_data.empty() || first_data.front().Equals(second_data.front()) ||
      (!first_use.is("multiply"_op) && AreNeighbours(first_data, second_data)))
    return {};
  // Two runs that are compared share their noise on purpose.
  const std::vector<Meeting> meetings = MeetingsOf(EffectsOf(first), EffectsOf(second));
  for (const Meeting& meeting : meetings) {
    if (meeting.node.is("subtract"_op, "compare"_op)) return {};
  }
  const NodeSet first_near = Downstream(std::array{first_use}, kMostNearEdges, IsElementwise);
  const NodeSet second_near = Downstream(std::array{second_use}, kMostNearEdges, IsElementwise);
  for (const Meeting& meeting : MeetingsOf(first_near, second_near)) {
    if (meeting.node.is("dot"_op, "add"_op, "concatenate"_op))
      return Evidence{meeting.node, "what they were applied to is combined here"};
  }
  if (second.distributions == kNormal && IsPlain(first_data) && IsPlain(second_data)) {
    for (const Meeting& meeting : meetings) {
      if (IsProduct(meeting.node) &&
          (first_near.Has(meeting.first) || second_near.Has(meeting.second)))
        return Evidence{meeting.node, "what they were applied to is combined here"};
    }
  }
  if (!first_use.is("add"_op)) return {};
  const auto is_argmax = [](Node node) { return node.is("reduce"_op) && node.inputs().size() > 2; };
  if (second.distributions == kGumbel && FindReader(first_near, is_argmax) &&
      FindReader(second_near, is_argmax)) {
    return Evidence{second_use, "one picks from other logits here, with the same noise"};
  }
  if (FindReader(first_near, IsResult) && FindReader(second_near, IsResult))
    return Evidence{second_use, "the same noise is added to a second result here"};
  return {};
}

bool IsInOwnLoop(const Draw& draw, const Draw& other) {
  return std::ranges::any_of(InstancesApart(draw.node(), other.node()),
                             [](Instance instance) { return instance.is_loop_body(); });
}

// Which way each branch goes that is around only this draw.
std::set<std::pair<uint64_t, size_t>> ConditionsOf(const Draw& draw, const Draw& other) {
  std::set<std::pair<uint64_t, size_t>> conditions;
  for (const Instance instance : InstancesApart(draw.node(), other.node())) {
    if (!instance.is_branch()) continue;
    const Op op = instance.caller();
    size_t branch = 0;
    while (instance.parent().Enter(op, branch) != instance) ++branch;
    conditions.emplace(instance.parent().source(op.operand(0)).value_number(), branch);
  }
  return conditions;
}

}  // namespace

bool AreAlternatives(const Draw& first, const Draw& second) {
  const auto first_conditions = ConditionsOf(first, second);
  const auto second_conditions = ConditionsOf(second, first);
  if (!std::ranges::includes(first_conditions, second_conditions) &&
      !std::ranges::includes(second_conditions, first_conditions)) {
    return true;
  }
  const std::vector<Meeting> meetings = MeetingsOf(EffectsOf(first), EffectsOf(second));
  return !meetings.empty() && std::ranges::all_of(meetings, [](const Meeting& meeting) {
    return meeting.node.is("select"_op) && meeting.node.input(0) != meeting.first &&
           meeting.node.input(0) != meeting.second;
  });
}

// Nodes look through barriers, so this follows the key's values.
Id RematBarrierOf(const Draw& draw) {
  std::vector<Op> pending{draw.node().op()};
  for (Instance instance = draw.node().instance(); instance.parent(); instance = instance.parent())
    pending.push_back(instance.caller());
  std::set<Id> seen;
  size_t edges = 0;
  for (size_t next = 0; next < pending.size(); ++next) {
    for (const Value operand : pending[next].operands()) {
      if (++edges > kMostEdges) return kNone;
      const Op op = operand.op();
      const Type type = operand.type();
      if (!op || (type.is_array() && !type.element().is_integer())) continue;
      if (op.is("opt-barrier"_op)) return op.id();
      if (seen.insert(op.id()).second) pending.push_back(op);
    }
  }
  return kNone;
}

std::optional<Evidence> FindTwinsCombined(const Draw& first, const Draw& second) {
  const NodeSet first_effects = EffectsOf(first);
  const NodeSet second_effects = EffectsOf(second);
  for (const Meeting& meeting : MeetingsOf(first_effects, second_effects)) {
    if (meeting.node.is_op() && Unarranged(meeting.first).Equals(Unarranged(meeting.second)))
      return Evidence{meeting.node, "two values that are therefore equal are combined here"};
    // Whatever its signs, a weighted sum of two normals is meant to make a third.
    const auto is_weighted = [](const Draw& draw, Node node) {
      return draw.distributions == kNormal && draw.sample.Has(node) && node.is("multiply"_op) &&
             (node.input(0).splat() || node.input(1).splat());
    };
    if (meeting.node.is("add"_op) && is_weighted(first, meeting.first) &&
        is_weighted(second, meeting.second))
      return Evidence{meeting.node, "the two are combined here"};
  }
  std::set<uint64_t> returned;
  for (const Node node : first_effects) {
    if (IsResult(node) && node.element_count() > 1 && !second_effects.Has(node))
      returned.insert(node.value_number());
  }
  for (const Node node : second_effects) {
    if (IsResult(node) && !first_effects.Has(node) && returned.contains(node.value_number()))
      return Evidence{node.input(0), "this result therefore equals another"};
  }
  return {};
}

std::optional<Evidence> FindIndependentUse(const Draw& first, const Draw& second) {
  if (second.distributions == kPermutation) return {};
  if (const auto meetings = MeetingsOf(first.sample, second.sample); !meetings.empty())
    return Evidence{meetings.front().node, "the two are combined here"};
  const Node result = FindReader(second.sample, IsResult);
  if (result && FindReader(first.sample, IsResult))
    return Evidence{result.input(0), "both are returned, as separate results"};
  // HLO does not keep the order in which they were written.
  for (const auto& [inner, outer] : {std::pair(&first, &second), std::pair(&second, &first)}) {
    if (IsAppliedOnTop(*inner, *outer))
      return Evidence{outer->uses.front(), "one is applied here to what the other has changed"};
  }
  if (IsInOwnLoop(first, second) || IsInOwnLoop(second, first)) return {};
  return FindParallelUse(first, second);
}

}  // namespace hlocheck::random
