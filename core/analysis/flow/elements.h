// Evaluates arrays of integers that follow from constants and iotas alone.
#pragma once

#include "core/analysis/flow/constants.h"

namespace hlocheck::flow {

class KnownElements {
 public:
  KnownElements(Graph& graph, Constants& constants) : graph_(graph), constants_(constants) {}

  // In row-major order. Empty if they are not known.
  std::span<const int64_t> Of(NodeId node) {
    return memo_.Get(node, [this](NodeId next) { return graph_.Keep(Compute(next)); });
  }
  // What a `reduce` or a `cumsum` adds up, before that wraps. Empty if it is not known.
  std::vector<Wide> Sums(NodeId node);

 private:
  using Numbers = std::vector<int64_t>;

  Numbers Compute(NodeId node);
  Numbers Elementwise(NodeId node, size_t count);
  Numbers Rearranged(NodeId node);
  Numbers Concatenated(NodeId node);
  Numbers Gathered(NodeId node);
  Numbers Padded(NodeId node);
  // False once the module has had its share of work.
  bool Afford(size_t count);

  Graph& graph_;
  Constants& constants_;
  Memo<std::span<const int64_t>> memo_;
  size_t spent_ = 0;
};

}  // namespace hlocheck::flow
