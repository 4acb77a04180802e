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
  explicit Constants(Graph& graph) : graph_(graph) {}

  Constant Of(NodeId node) {
    return memo_.Get(node, [this](NodeId next) { return Compute(next); });
  }

 private:
  Constant Compute(NodeId node);
  Constant Fold(NodeId node);
  Constant IfAllAgree(std::span<const NodeId> nodes);
  Constant OfLiteral(const Attribute& literal) const;

  Graph& graph_;
  Memo<Constant> memo_;
  tsl::robin_map<AttributeId, Constant, IdHash> literals_;
};

}  // namespace hlocheck::flow
