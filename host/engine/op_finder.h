// A binary file has no lines, so its notes name the op that they point at.
#pragma once

#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

class OpFinder {
 public:
  explicit OpFinder(const Module& module);

  // The op that `span` is a part of, or kNone.
  OpId Find(Span span) const;

 private:
  uint32_t BeginOf(OpId op) const { return module_.op_sources[op].whole.begin; }

  const Module& module_;
  std::vector<OpId> ops_;  // In the order of their bytes.
};

}  // namespace hlocheck
