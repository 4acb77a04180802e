// A checked file as reports show it. It owns its text, so the module can be freed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "host/plugins/runner.h"

namespace hlocheck {

// A spot in a text file, with as much of its line as is worth showing.
struct Spot {
  uint32_t line = 0;  // 0 in a binary file.
  uint32_t column = 0;
  std::string before;
  std::string marked;
  std::string after;
};

struct ReportedNote {
  Spot spot;
  std::string message;
};

struct ReportedFinding {
  const Rule* rule;
  Severity severity;
  Spot spot;
  std::string op;           // Empty if it has no name.
  std::string computation;  // Likewise.
  std::string message;
  std::string help;
  std::vector<ReportedNote> notes;
  std::vector<Frame> origin;  // Innermost first.
  bool is_fixable;
};

struct FileReport {
  std::string path;
  std::string_view format;  // Empty if it could not be opened.
  size_t ops = 0;
  std::vector<ReportedFinding> findings;
  std::optional<Severity> fail_on;
  std::string failure;  // Why hlocheck could not do its job on this file.
};

FileReport DescribeVerdict(std::string path, const Module& module, Verdict verdict,
                           const Plan& plan);

// What a run adds up to.
struct Totals {
  void Add(const FileReport& report);
  int ExitStatus() const;

  size_t files = 0;
  size_t ops = 0;
  size_t errors = 0;
  size_t warnings = 0;
  size_t notes = 0;
  size_t fixable = 0;
  size_t failing_findings = 0;  // At or above their file's `fail-on`.
  size_t failures = 0;
};

}  // namespace hlocheck
