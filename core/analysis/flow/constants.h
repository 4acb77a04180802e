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
  explicit Constants(Graph& graph);

  // It lasts as long as the graph.
  const hlocheck_constant& RecordOf(NodeId node) { return *records_[IdOf(node)]; }
  Constant Of(NodeId node) {
    const hlocheck_constant& record = RecordOf(node);
    return {record.kind, {record.integer, record.real}};
  }

 private:
  // Into `records_`. The first three all stand for no constant.
  using RecordId = uint32_t;
  static constexpr RecordId kUnasked = 0;
  static constexpr RecordId kNeedsNodes = 1;
  static constexpr RecordId kNoConstant = 2;

  RecordId IdOf(NodeId id) {
    const Node& node = graph_[id];
    const RecordId local =
        node.kind == HLOCHECK_NODE_OP && node.value != kNone ? OfValue(node.value, 0) : kNeedsNodes;
    return local != kNeedsNodes ? local : Remembered(id);
  }
  // What a value is at every call site. Most are settled by the ops of their own computation, which
  // spares making the nodes upstream of them.
  RecordId OfValue(ValueId value, int depth) {
    return by_value_[value] != kUnasked ? by_value_[value] : FindOfValue(value, depth);
  }
  RecordId FindOfValue(ValueId value, int depth);
  RecordId OfOp(OpId id, int depth);
  RecordId OfLiteral(const Op& op);

  RecordId Remembered(NodeId node);
  RecordId Compute(NodeId id);
  RecordId Fold(NodeId node);
  RecordId IfAllAgree(std::span<const NodeId> nodes);
  RecordId Add(const Constant& constant, ElementId element);
  bool IsSplat(RecordId id) const { return records_[id]->kind == HLOCHECK_CONSTANT_SPLAT; }

  Graph& graph_;
  const Module& module_;
  std::vector<const hlocheck_constant*> records_;
  std::vector<RecordId> by_value_;
  Memo<RecordId> memo_;
  tsl::robin_map<AttributeId, RecordId, IdHash> literals_;
};

}  // namespace hlocheck::flow
