#include "core/analysis/flow/memo.h"

#include <doctest/doctest.h>

#include <functional>

namespace hlocheck::flow {

TEST_CASE("a memo reads a node's many inputs only a few times, however deep that node is") {
  constexpr Id kInputs = 500;
  for (Id depth = 0; depth < 250; ++depth) {
    // A chain of `depth` nodes leads to one that counts its inputs.
    Memo<size_t> memo;
    size_t reads = 0;
    std::function<size_t(Id)> compute;
    const auto get = [&](Id node) {
      ++reads;
      return memo.Get(node, std::ref(compute));
    };
    compute = [&](Id node) -> size_t {
      if (node != depth) return node < depth ? get(node + 1) + 1 : 1;
      size_t count = 0;
      for (Id input = 1; input <= kInputs; ++input) count += get(depth + input);
      return count;
    };
    CHECK(get(0) == depth + kInputs);
    CHECK(reads <= 3 * size_t{depth + kInputs});
  }
}

}  // namespace hlocheck::flow
