// A checked file as reports show it. It owns its text, so the module can be freed.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "host/engine/runner.h"
#include "host/engine/unchecked.h"

namespace hlocheck {

// A spot in a text file, with as much of its line as is worth showing.
struct Spot {
  uint32_t line = 0;       // 0 in a binary file.
  uint32_t column = 0;     // In bytes.
  uint32_t character = 0;  // The column in code points.
  std::string before;
  std::string marked;
  std::string after;
};

struct ReportedNote {
  Spot spot;
  std::string message;
  std::vector<Frame> origin;
};

// The dumps that follow the first one to have a finding, and have it too.
struct Recurrence {
  size_t count = 0;
  std::string last_path;
  bool is_over = false;  // Until then, it may grow.
};

struct ReportedFinding {
  const Rule* rule;
  Severity severity;
  Spot spot;
  std::string op;           // Empty if it has no name.
  std::string opcode;       // Empty if it is about no op.
  std::string computation;  // Empty if it has no name.
  size_t module = 0;        // In FileReport::modules.
  std::string message;
  std::string help;
  std::vector<ReportedNote> notes;
  std::vector<Frame> origin;  // Innermost first.
  bool is_fixable;
  uint64_t occurrences = 0;  // Of a finding that sums up like cases.
  uint64_t magnitude = 0;
  std::string signature;    // Of its op.
  std::string module_name;  // Unless it is in the file's first.
  bool is_fixed = false;    // `fix` has applied its edits, or would.

  // Set after the check, by RepeatTracker.
  std::shared_ptr<const Recurrence> recurrence;
};

struct ReportedModule {
  std::string name;
  uint32_t line = 0;  // Its first; 0 in a binary file.
  size_t ops = 0;
  ByTargetKey<TargetFlag> target;
  std::vector<Table> tables;
};

struct FileReport {
  std::string path;
  std::string_view format;       // Empty if it could not be opened.
  std::string artifact_version;  // Of a StableHLO portable artifact.
  size_t ops = 0;
  std::vector<ReportedModule> modules;
  std::vector<UncheckedOps> unchecked;
  std::vector<ReportedFinding> findings;
  size_t suppressed = 0;  // By comments, and later by the baseline.
  std::optional<Severity> fail_on;
  std::vector<std::string> profiles;  // The files that applied.
  std::string failure;                // Why hlocheck could not do its job on this file.
  bool is_skipped = false;            // It was met in a folder, and holds no module.

  // Set after the check, by Abridge: what it took out of `findings`.
  std::map<std::string_view, size_t> folded_notes;  // By rule.
  size_t omitted = 0;

  // Adds the report of the file's next module.
  void Append(FileReport next);

  bool Fails(const ReportedFinding& finding) const {
    return fail_on && finding.severity >= *fail_on;
  }
  bool IsFoldable(const ReportedFinding& finding) const {
    return finding.severity == Severity::kNote && !Fails(finding);
  }
};

FileReport DescribeResult(std::string path, const Module& module, CheckResult result,
                          const Plan& plan);

// Something in a folder that may be or hold a module, and was not checked.
struct PassedOver {
  std::string path;
  std::string_view reason;
};

// What a run adds up to.
struct Totals {
  void Add(const FileReport& report);

  size_t files = 0;
  size_t skipped = 0;
  size_t ops = 0;
  std::vector<UncheckedOps> unchecked;
  std::set<std::string> profiles;
  std::vector<PassedOver> passed_over;
  size_t errors = 0;
  size_t warnings = 0;
  size_t notes = 0;
  size_t fixable = 0;
  size_t suppressed = 0;
  size_t repeats = 0;           // Of the findings counted, those that the dump before had too.
  size_t failing_findings = 0;  // At or above their file's `fail-on`.
  size_t failures = 0;
};

}  // namespace hlocheck
