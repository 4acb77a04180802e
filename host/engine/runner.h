#pragma once

#include <map>
#include <set>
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

// Each check that was called, with the rules that it reported.
using CheckTrace = std::map<const hlocheck_check*, std::set<const Rule*>>;

// For testing plugins: it spares no op that was vouched for, and adds to `trace`.
CheckResult RunPluginsInFull(const Module& module, const Plan& plan, CheckTrace& trace);

}  // namespace hlocheck
