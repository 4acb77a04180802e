// Which nodes are constant, and their value if it is one number.
#pragma once

#include "core/analysis/flow/memo.h"
#include "core/analysis/flow/scalar.h"

namespace hlocheck::flow {

struct Constant {
  bool is_splat() const { return kind == HLOCHECK_CONSTANT_SPLAT; }

  uint32_t kind = HLOCHECK_CONSTANT_NONE;
  Number number;
};

class Constants {
 public:
  explicit Constants(Graph& graph) : graph_(graph), is_data_(graph.module.values.size()) {}

  bool MayBe(NodeId node) { return graph_[node].value != kNone && !IsData(graph_[node].value, 0); }
  Constant Of(NodeId node) { return MayBe(node) ? Remembered(node) : Constant(); }

 private:
  enum class Answer : uint8_t { kUnasked, kYes, kNo };

  // Whether it is no constant at any call site. Most values are seen to be none from their ops
  // alone, which spares making the nodes upstream of them.
  bool IsData(ValueId value, int depth) {
    return is_data_[value] != Answer::kUnasked ? is_data_[value] == Answer::kYes
                                               : FindData(value, depth);
  }
  bool FindData(ValueId value, int depth);
  Constant Remembered(NodeId node);
  Constant Compute(NodeId node);
  Constant Fold(NodeId node);
  Constant IfAllAgree(std::span<const NodeId> nodes);
  Constant OfLiteral(const Attribute& literal) const;

  Graph& graph_;
  std::vector<Answer> is_data_;  // By value.
  Memo<Constant> memo_;
  tsl::robin_map<AttributeId, Constant, IdHash> literals_;
};

}  // namespace hlocheck::flow
