#pragma once

#include <optional>
#include <vector>

#include "core/ir/module.h"
#include "core/ir/uses.h"

namespace hlocheck {

// Finds the lines of the program that made an op.
class OriginFinder {
 public:
  explicit OriginFinder(const Module& module) : module_(module) {}

  // Innermost first. An op with none of its own, as those inside `jnp.where` are, has those of the
  // first op that calls its computation.
  std::vector<Frame> Find(OpId op);

 private:
  const Module& module_;
  std::optional<Uses> callers_;
};

}  // namespace hlocheck
