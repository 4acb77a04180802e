// Whether a value can differ between devices. abi/flow.h explains the answer.
#pragma once

#include "core/analysis/flow/device_values.h"
#include "core/analysis/flow/value_numbers.h"

namespace hlocheck::flow {

class Variation {
 public:
  Variation(Graph& graph, Constants& constants, KnownElements& elements, Ranges& ranges,
            ValueNumbers& value_numbers)
      : graph_(graph),
        constants_(constants),
        ranges_(ranges),
        value_numbers_(value_numbers),
        devices_(graph),
        values_(graph, constants, elements, ranges, devices_) {}

  // As in hlocheck_variation and hlocheck_flow_extension::device_groups.
  std::span<const uint64_t> Same(NodeId node) { return labels_[FactOf(node).same]; }
  std::span<const uint64_t> Apart(NodeId node);
  std::span<const int64_t> Values(NodeId node);
  std::span<const uint64_t> Groups(NodeId node);

 private:
  // Two devices are known to differ if their values rest on different parts of the data, or on
  // different results of arithmetic on their ids. Parts are counted because permutes can bring
  // them all to every device: a ring of additions is an all-reduce.
  struct Fact {
    bool operator==(const Fact&) const = default;

    LabelsId same = DeviceLabels::kZeros;   // Classes.
    LabelsId parts = DeviceLabels::kZeros;  // Sets.
    LabelsId ids = DeviceLabels::kZeros;    // Classes.
    // It came through a permute. Ids then tell nothing: they may only sort what has arrived.
    bool is_relayed = false;
  };
  static constexpr Fact kUnknown{DeviceLabels::kDistinct, DeviceLabels::kOnes, DeviceLabels::kZeros,
                                 true};
  static constexpr Fact kNotRuledOut{DeviceLabels::kDistinct, DeviceLabels::kZeros,
                                     DeviceLabels::kZeros, false};

  // How a node's fact follows from those of the nodes that it needs.
  enum class Transfer : uint8_t {
    kJoin,
    kSameOnly,  // What they are known to differ in says nothing of this node.
    kHandover,  // Each device gets the value of some device, not surely its own.
    kChoice,    // The first picks one of the others.
    kCarry,
    kLoopResult,
    kCollective,
  };
  struct Equation {
    NodeId node;
    Transfer transfer = Transfer::kJoin;
    Fact own;  // What the node adds by itself.
    std::vector<NodeId> needs;
    NodeId collective = kNone;  // For a `-done`, its start.
  };

  // variation.cpp
  Fact FactOf(NodeId node);
  bool IsSolved(NodeId node) const { return node < is_solved_.size() && is_solved_[node]; }
  std::vector<Equation> ListEquations(NodeId goal);
  void Solve(const std::vector<Equation>& equations);
  Fact Evaluate(const Equation& equation);
  Fact Join(Fact a, Fact b);
  LabelsId ChosenParts(std::span<const NodeId> needs);
  Fact Carried(Fact old, Fact initial, Fact next);
  Fact Permuted(Fact operand, DeviceGroups groups);
  Fact Combined(Fact operand, DeviceGroups groups);
  Fact Communicated(NodeId collective, Fact operand);
  LabelsId ApartSets(Fact fact);

  // variation_equations.cpp
  Equation EquationOf(NodeId node);
  Equation OfOperation(NodeId node);
  Equation OfCollective(NodeId node, NodeId start);
  Equation OfBranchResult(NodeId node);
  Equation OfInput(NodeId node);
  Fact OfTable(const ValueTable& table);
  bool IsStackedScalar(NodeId node);

  Graph& graph_;
  Constants& constants_;
  Ranges& ranges_;
  ValueNumbers& value_numbers_;
  Devices devices_;
  DeviceLabels& labels_ = devices_.labels;
  DeviceValues values_;
  std::vector<Fact> facts_;  // By node, as are the next two.
  std::vector<bool> is_solved_;
  std::vector<uint32_t> places_;  // Among the equations that are being solved.
  std::optional<bool> is_stacked_;
  std::map<std::array<Id, 7>, Fact> communicated_;
  std::map<std::pair<LabelsId, LabelsId>, LabelsId> apart_;
  std::map<const Number*, std::span<const int64_t>> integers_;
};

}  // namespace hlocheck::flow
