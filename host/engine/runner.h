#pragma once

#include <string>
#include <vector>

#include "core/ir/module.h"
#include "host/engine/plugins/plan.h"
#include "host/engine/table.h"

namespace hlocheck {

struct CheckResult {
  // The reader's and the plugins', with the plan's severities, in source order.
  std::vector<Finding> findings;
  std::vector<Table> tables;
  // Why a plugin could not do its job, naming it. The plugins after it did not run.
  std::string failure;
  ByTargetKey<TargetFlag> target;
  size_t suppressed = 0;  // By ignore comments.
  // The report will only count the notes that do not fail the run, so they need no place.
  bool folds_notes = false;
};

CheckResult RunPlugins(const Module& module, const Plan& plan);

}  // namespace hlocheck
