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

// Of the first of `ops`, where each later one calls the computation of the one before.
std::vector<Frame> OriginAlong(const Module& module, std::span<const OpId> ops);

bool IsInLibrary(const Frame& frame);

// The innermost that is in no installed library, or else the innermost. Null if there is none.
const Frame* UsersFrame(std::span<const Frame> frames);

}  // namespace hlocheck
