// Applies plugins' edits to a module's text, round after round, until none is left.
#pragma once

#include <string>

#include "core/ir/input.h"
#include "core/rewrite/revision.h"
#include "core/rewrite/rewrite.h"
#include "host/engine/file_report.h"
#include "host/engine/plugins/plan.h"

namespace hlocheck {

struct FixPlans {
  const Plan* fixing;
  // Its errors stop a module from being rewritten. It differs when flags narrow the rules to fix.
  const Plan* guarding;
};

struct FixedModule {
  Revision revision;
  bool has_errors = false;  // So it was left as it is.
  EditTally tally;
  std::vector<ReportedFinding> applied;  // Each located in the text of its round.
  FileReport remaining;                  // Of the final text.
};

// Findings that are less severe than `least_listed` are applied, but left out of `applied`. Throws
// Error, naming the cause, if the input is binary or compressed, a plugin fails, or its edits
// cannot be made, do not settle or leave a module with an error.
FixedModule FixModule(const std::string& path, Input input, FixPlans plans, Severity least_listed);

}  // namespace hlocheck
