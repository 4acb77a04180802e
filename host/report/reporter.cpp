#include "host/report/reporter.h"

#include <algorithm>
#include <map>

namespace hlocheck {
namespace {

constexpr size_t kMostFindingsForPeople = 100;

struct ReportFormat {
  std::string_view name;
  std::unique_ptr<Reporter> (*make)(const ReportOptions&);
  bool is_for_people;
};

constexpr ReportFormat kReportFormats[] = {
    {"text", &MakeTextReporter, true},     {"concise", &MakeConciseReporter, true},
    {"github", &MakeGithubReporter, true}, {"json", &MakeJsonReporter, false},
    {"sarif", &MakeSarifReporter, false},  {"junit", &MakeJunitReporter, false},
};

const ReportFormat& FormatOf(const ReportOptions& options) {
  return *std::ranges::find(kReportFormats, options.format, &ReportFormat::name);
}

void FoldNotes(FileReport& report) {
  std::erase_if(report.findings, [&](const ReportedFinding& finding) {
    const bool is_folded = report.IsFoldable(finding);
    if (is_folded) ++report.folded_notes[finding.rule->id];
    return is_folded;
  });
}

// Those that stay keep their order.
void KeepMostSevere(FileReport& report, size_t most) {
  std::map<Severity, size_t, std::greater<>> places;
  for (const ReportedFinding& finding : report.findings) ++places[finding.severity];
  for (auto& [severity, count] : places) {
    count = std::min(count, most);
    most -= count;
  }
  report.omitted += std::erase_if(report.findings, [&](const ReportedFinding& finding) {
    size_t& left = places[finding.severity];
    if (left == 0) return true;
    --left;
    return false;
  });
}

}  // namespace

std::vector<std::string> ReportFormats() {
  std::vector<std::string> names;
  for (const ReportFormat& format : kReportFormats) names.emplace_back(format.name);
  return names;
}

std::unique_ptr<Reporter> MakeReporter(const ReportOptions& options) {
  return FormatOf(options).make(options);
}

bool IsForPeople(const ReportOptions& options) { return FormatOf(options).is_for_people; }

// Code scanning takes only so many results.
bool FoldsRepeats(const ReportOptions& options) {
  return IsForPeople(options) || options.format == "sarif";
}

bool FoldsNotes(const ReportOptions& options) {
  return IsForPeople(options) ? options.verbosity <= 0
                              : options.format == "sarif" && options.verbosity < 0;
}

void Abridge(FileReport& report, const ReportOptions& options) {
  const bool is_for_people = IsForPeople(options);
  if (FoldsNotes(options)) FoldNotes(report);
  const size_t most = options.most_findings.value_or(is_for_people ? kMostFindingsForPeople : 0);
  if (most != 0 && report.findings.size() > most) KeepMostSevere(report, most);
  // The report may be held for long.
  report.findings.shrink_to_fit();
}

}  // namespace hlocheck
