// Gives equal nodes one number, which is a hash of how they are computed.
#pragma once

#include "core/analysis/fingerprints.h"
#include "core/analysis/flow/constants.h"

namespace hlocheck::flow {

class ValueNumbers {
 public:
  ValueNumbers(Graph& graph, Constants& constants) : graph_(graph), constants_(constants) {}

  Hash Of(NodeId node) {
    const Hash number = memo_.Get(node, [this](NodeId next) { return Compute(next); });
    return number != 0 ? number : Mix(node, 0);
  }

 private:
  // 0 for a node that is like no other.
  Hash Compute(NodeId node);
  Hash OfOperation(NodeId whole);

  Graph& graph_;
  Constants& constants_;
  std::optional<Fingerprints> fingerprints_;
  Memo<Hash> memo_;
};

}  // namespace hlocheck::flow
