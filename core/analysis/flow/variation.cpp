// Solves the equations that variation_equations.cpp states.
#include "core/analysis/flow/variation.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace hlocheck::flow {

Variation::Fact Variation::Join(Fact a, Fact b) {
  return {labels_.Refine(a.same, b.same), labels_.Union(a.parts, b.parts),
          labels_.Refine(a.ids, b.ids), a.is_relayed || b.is_relayed};
}

// Devices that choose by their ids between their own value and a relayed one can all end up with
// the same: that is a broadcast.
LabelsId Variation::ChosenParts(std::span<const NodeId> needs) {
  constexpr int kMostSteps = 8;
  NodeId selector = needs[0];
  for (int step = 0; step < kMostSteps && OnlyMovesElements(graph_[selector].opcode); ++step) {
    if (values_.Of(selector)) break;
    selector = graph_.Input(selector, 0);
  }
  const std::span<const int64_t> picks = Values(selector);
  if (picks.empty() || needs.size() < 2) return DeviceLabels::kOnes;
  const bool is_bool = IntegerType::Of(graph_.module, graph_.ElementOf(selector))->is_bool();
  Labels parts(picks.size());
  for (size_t device = 0; device < parts.size(); ++device) {
    const auto pick = static_cast<uint64_t>(is_bool ? 1 - picks[device] : picks[device]);
    const NodeId chosen = needs[1 + std::min<uint64_t>(pick, needs.size() - 2)];
    parts[device] = labels_[facts_[chosen].parts][device];
  }
  return labels_.Intern(std::move(parts));
}

// A carry differs if it does on any trip, so what later trips relay takes nothing away.
Variation::Fact Variation::Carried(Fact old, Fact initial, Fact next) {
  const bool starts_anew =
      old.parts == DeviceLabels::kZeros || initial.parts == DeviceLabels::kOnes;
  const LabelsId early = starts_anew ? initial.parts : old.parts;
  Fact fact = Join(Join(old, initial), next);
  if (next.is_relayed && early != DeviceLabels::kZeros) fact.parts = early;
  return fact;
}

Variation::Fact Variation::Permuted(Fact operand, DeviceGroups groups) {
  const auto moved = [&](LabelsId id, uint64_t if_no_source) {
    Labels labels = labels_[groups.ranks];
    for (uint64_t& label : labels)
      label = label != DeviceGroups::kNoSource ? labels_[id][label] : if_no_source;
    return labels;
  };
  const bool is_unknown = operand.parts == DeviceLabels::kOnes;
  return {labels_.Classes(moved(operand.same, DeviceGroups::kNoSource)),
          is_unknown ? operand.parts : labels_.Intern(moved(ApartSets(operand), 0)),
          DeviceLabels::kZeros, true};
}

// What each device has once it knows the operands of its whole group.
Variation::Fact Variation::Combined(Fact operand, DeviceGroups groups) {
  const Labels& representatives = labels_[groups.classes];
  const Labels& ranks = labels_[groups.ranks];
  const Labels& sets = labels_[ApartSets(operand)];
  std::vector<std::vector<std::pair<uint64_t, uint64_t>>> operands(representatives.size());
  Labels parts(representatives.size());
  for (size_t device = 0; device < representatives.size(); ++device) {
    operands[representatives[device]].emplace_back(ranks[device], labels_[operand.same][device]);
    parts[representatives[device]] |= sets[device];
  }
  std::map<std::vector<std::pair<uint64_t, uint64_t>>, uint64_t> alike;
  Labels same(representatives.size());
  for (size_t device = 0; device < representatives.size(); ++device) {
    std::ranges::sort(operands[device]);
    same[device] = representatives[device] == device
                       ? alike.try_emplace(std::move(operands[device]), device).first->second
                       : same[representatives[device]];
    parts[device] = parts[representatives[device]];
  }
  return {labels_.Intern(std::move(same)), labels_.Singletons(labels_.Classes(std::move(parts)))};
}

Variation::Fact Variation::Communicated(NodeId collective, Fact operand) {
  const std::optional<DeviceGroups> groups = devices_.GroupsOf(collective);
  if (!groups) return kUnknown;
  const uint16_t code = graph_[collective].opcode;
  const auto [found, is_new] =
      communicated_.try_emplace({code, groups->classes, groups->ranks, operand.same, operand.parts,
                                 operand.ids, operand.is_relayed ? 1U : 0U});
  Fact& fact = found->second;
  if (!is_new) return fact;
  if (code == opcode::kCollectivePermute || code == opcode::kCollectivePermuteStart)
    return fact = Permuted(operand, *groups);
  fact = Combined(operand, *groups);
  if (code == opcode::kReduceScatter || code == opcode::kAllToAll) {
    const LabelsId ranks = labels_.Classes(labels_[groups->ranks]);
    // The pieces of an all-to-all may be separate operands, of which this is only one.
    fact.same =
        code == opcode::kAllToAll ? DeviceLabels::kDistinct : labels_.Refine(fact.same, ranks);
    fact.parts = labels_.Singletons(labels_.Refine(labels_.Classes(labels_[fact.parts]), ranks));
  }
  return fact;
}

Variation::Fact Variation::Evaluate(const Equation& equation) {
  if (labels_.is_spent()) return kUnknown;
  const auto need = [&](size_t index) { return facts_[equation.needs[index]]; };
  Fact fact = equation.own;
  switch (equation.transfer) {
    case Transfer::kJoin:
      for (const NodeId input : equation.needs) fact = Join(fact, facts_[input]);
      break;
    case Transfer::kChoice:
      for (const NodeId input : equation.needs) fact = Join(fact, facts_[input]);
      if (fact.is_relayed && fact.parts != DeviceLabels::kOnes &&
          need(0).ids != DeviceLabels::kZeros)
        fact.parts = ChosenParts(equation.needs);
      break;
    case Transfer::kSameOnly:
      for (const NodeId input : equation.needs)
        fact.same = labels_.Refine(fact.same, facts_[input].same);
      break;
    case Transfer::kHandover:
      fact = need(0);
      if (fact.same != DeviceLabels::kZeros) fact.same = DeviceLabels::kDistinct;
      break;
    case Transfer::kCarry:
      return Carried(facts_[equation.node], need(0), need(1));
    case Transfer::kLoopResult:
      // Nothing says how far the trips have spread what they relay.
      fact = Join(need(1), need(2));
      fact.same = labels_.Refine(fact.same, need(0).same);
      if (need(1).is_relayed) fact.parts = DeviceLabels::kOnes;
      break;
    case Transfer::kCollective:
      fact = Communicated(equation.collective, need(0));
      break;
  }
  return fact.same == DeviceLabels::kZeros ? Fact() : fact;
}

// Each comes after those that it needs, but for a carry's next value.
std::vector<Variation::Equation> Variation::ListEquations(NodeId goal) {
  std::vector<Equation> listed;
  std::vector<std::pair<Equation, size_t>> path;
  std::vector<NodeId> goals{goal};
  const auto visit = [&](NodeId node) {
    if (node >= places_.size()) {
      places_.resize(2 * size_t{node} + 16, kNone);
      facts_.resize(places_.size());
      is_solved_.resize(places_.size());
    }
    if (places_[node] != kNone) return;
    places_[node] = 0;
    path.emplace_back(EquationOf(node), 0);
  };
  while (!goals.empty()) {
    visit(goals.back());
    goals.pop_back();
    while (!path.empty()) {
      auto& [equation, next] = path.back();
      if (next == equation.needs.size()) {
        places_[equation.node] = static_cast<uint32_t>(listed.size());
        listed.push_back(std::move(equation));
        path.pop_back();
      } else if (equation.transfer == Transfer::kCarry && next == 1) {
        goals.push_back(equation.needs[next++]);
      } else {
        visit(equation.needs[next++]);
      }
    }
  }
  return listed;
}

// Starts from "the same everywhere", and sweeps in order over the equations whose needs changed.
void Variation::Solve(const std::vector<Equation>& equations) {
  constexpr size_t kMostPasses = 16;
  std::vector<std::pair<uint32_t, uint32_t>> edges;
  for (uint32_t place = 0; place < equations.size(); ++place) {
    for (const NodeId need : equations[place].needs) {
      if (!IsSolved(need)) edges.emplace_back(places_[need], place);
    }
  }
  std::ranges::sort(edges);
  size_t work_left = kMostPasses * (equations.size() + edges.size()) + 1024;
  std::set<uint32_t> stale;
  const auto update = [&](uint32_t place, bool is_first_sweep) {
    const Equation& equation = equations[place];
    Fact fact = Evaluate(equation);
    // Work that ran out on the way gave coarse classes, which would pass for evidence.
    if (labels_.is_spent()) fact = kUnknown;
    if (std::exchange(facts_[equation.node], fact) == fact) return;
    for (auto edge = std::ranges::lower_bound(edges, std::pair(place, 0U));
         edge != edges.end() && edge->first == place; ++edge) {
      if (!is_first_sweep || edge->second <= place) stale.insert(edge->second);
      if (!is_first_sweep && work_left != 0) --work_left;
    }
  };
  for (uint32_t place = 0; place < equations.size(); ++place) update(place, true);
  for (uint32_t place = 0; !stale.empty() && work_left != 0;) {
    const auto next = stale.lower_bound(place);
    place = stale.extract(next != stale.end() ? next : stale.begin()).value();
    work_left -= std::min(work_left, equations[place].needs.size() + 1);
    update(place, false);
  }
  for (const Equation& equation : equations) {
    if (!stale.empty()) facts_[equation.node] = kUnknown;
    is_solved_[equation.node] = true;
  }
}

Variation::Fact Variation::FactOf(NodeId node) {
  if (devices_.count() <= 1) return {};
  if (!IsSolved(node)) Solve(ListEquations(node));
  return facts_[node];
}

// Sets that differ only where the values are known to.
LabelsId Variation::ApartSets(Fact fact) {
  if (fact.is_relayed || fact.ids == DeviceLabels::kZeros) return fact.parts;
  if (labels_.is_spent()) return DeviceLabels::kOnes;
  const auto [found, is_new] = apart_.try_emplace({fact.parts, fact.ids});
  if (is_new) {
    const LabelsId classes = labels_.Refine(labels_.Classes(labels_[fact.parts]), fact.ids);
    found->second = labels_.is_spent() ? DeviceLabels::kOnes : labels_.Singletons(classes);
  }
  return found->second;
}

std::span<const uint64_t> Variation::Apart(NodeId node) {
  const Fact fact = FactOf(node);
  const bool has_only_ids = fact.parts == DeviceLabels::kZeros && !fact.is_relayed;
  return labels_[has_only_ids ? fact.ids : ApartSets(fact)];
}

std::span<const int64_t> Variation::Values(NodeId node) {
  if (devices_.count() == 0 || !IntegerType::Of(graph_.module, graph_.ElementOf(node))) return {};
  const ValueTable table = values_.Of(node);
  if (!table || table.loop != kNone || table.columns != devices_.count()) return {};
  const auto [found, is_new] = integers_.try_emplace(table.numbers.data());
  if (is_new) {
    std::vector<int64_t> integers;
    for (const Number number : table.numbers) integers.push_back(number.integer);
    found->second = graph_.Keep(integers);
  }
  return found->second;
}

std::span<const uint64_t> Variation::Groups(NodeId node) {
  if (const std::optional<DeviceGroups> groups = devices_.GroupsOf(node))
    return labels_[groups->classes];
  if (graph_[node].kind != HLOCHECK_NODE_MANUAL_OUTPUT) return {};
  const std::optional<LabelsId> parts = devices_.PartsOf(node);
  return parts ? labels_[*parts] : std::span<const uint64_t>();
}

}  // namespace hlocheck::flow
