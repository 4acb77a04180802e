// The report formats. Each turns files, in order, into pieces of text to be written one after
// another.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/engine/file_report.h"

namespace hlocheck {

struct ReportOptions {
  std::string format = "text";
  bool color = false;
  int verbosity = 0;
  std::optional<size_t> most_findings;  // For each file; 0 for all. Else the format's default.
  bool statistics = false;
  bool quotes_any_source = false;  // Else only Python files under the working directory.
  std::string how_to_list_notes;   // Said of those that are folded.
};

class Reporter {
 public:
  virtual ~Reporter() = default;

  // Abridge comes first.
  virtual std::string File(const FileReport& report) = 0;
  virtual std::string End(const Totals& totals) = 0;
};

std::vector<std::string> ReportFormats();
std::unique_ptr<Reporter> MakeReporter(const ReportOptions& options);

// Whether people read the format, so that it is kept short. One for programs leaves out nothing
// unless it is asked to.
bool IsForPeople(const ReportOptions& options);
// Whether a finding that consecutive dumps share is given once.
bool FoldsRepeats(const ReportOptions& options);

// Whether notes are only counted, unless they fail the run.
bool FoldsNotes(const ReportOptions& options);

// Folds notes into counts, and keeps only the most severe findings of a file that has too many.
void Abridge(FileReport& report, const ReportOptions& options);

std::unique_ptr<Reporter> MakeTextReporter(const ReportOptions& options);
std::unique_ptr<Reporter> MakeConciseReporter(const ReportOptions& options);
std::unique_ptr<Reporter> MakeGithubReporter(const ReportOptions& options);
std::unique_ptr<Reporter> MakeJsonReporter(const ReportOptions& options);
std::unique_ptr<Reporter> MakeSarifReporter(const ReportOptions& options);
std::unique_ptr<Reporter> MakeJunitReporter(const ReportOptions& options);

}  // namespace hlocheck
