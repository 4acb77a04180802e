// What outlining a set of ops makes of a module, before any of it is spelled.
#pragma once

#include <span>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

// Each list of ops is in source order.
struct Outline {
  const NewParts& caller() const { return *author->edits.front().parts; }
  // The caller takes its place.
  OpId last() const { return ops.back(); }

  const Finding* author;
  std::vector<OpId> ops;
  // The constants among them that only feed the others. They also stay, for any other reader.
  std::vector<OpId> copied;
  // The ops between them that need their results, and so move to just after the caller.
  std::vector<OpId> delayed;
  std::vector<ValueId> inputs;
  std::vector<ValueId> outputs;
};

struct Outlines {
  std::vector<Outline> taken;
  std::vector<OpId> unread_copies;  // Copied ops that need not stay after all.
};

inline bool IsOutlining(const Finding* finding) {
  return !finding->edits.empty() && finding->edits.front().kind == EditKind::kOutline;
}

// Takes each finding that has no op in common with an earlier one, but for what both copy. Throws
// an EditFault for one whose ops cannot be outlined.
Outlines PlanOutlines(const Module& module, std::span<const Finding* const> findings);

// `op` and, in StableHLO, the ops of its regions, as a span of ids.
Span WithNestedOps(const Module& module, OpId op);

}  // namespace hlocheck
