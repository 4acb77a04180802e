#include "host/cli/run_report.h"

#include <algorithm>
#include <cstdio>

#include "core/support/format.h"
#include "host/cli/output.h"
#include "host/engine/dump_name.h"
#include "host/support/table.h"
#include "host/support/words.h"

namespace hlocheck {

RunReport::RunReport(ReportOptions options, size_t skipped, std::vector<PassedOver> passed_over)
    : options_(std::move(options)),
      reporter_(MakeReporter(options_)),
      totals_{.skipped = skipped, .passed_over = std::move(passed_over)} {}

void RunReport::Add(FileReport report) {
  totals_.Add(report);
  if (report.is_skipped) return;
  if (options_.statistics) CountRules(report);
  if (FoldsRepeats(options_)) DropRepeats(report);
  Abridge(report, options_);
  held_.push_back(std::move(report));
  PrintSettled();
}

void RunReport::Finish() {
  repeats_.Restart();
  PrintSettled();
  if (IsForPeople(options_)) Print(StatisticsText());
  Print(reporter_->End(totals_));
  FlushOutput();
  if (!IsForPeople(options_)) std::fputs(StatisticsText().c_str(), stderr);
}

void RunReport::CountRules(const FileReport& report) {
  const size_t file = totals_.files + totals_.failures;
  for (const ReportedFinding& finding : report.findings) {
    RuleCount& count = rule_counts_[{finding.rule->id, finding.severity}];
    ++count.findings;
    if (std::exchange(count.last_file, file) != file) ++count.files;
  }
}

void RunReport::DropRepeats(FileReport& report) {
  const std::optional<DumpName> dump = ParseDumpName(report.path);
  const std::optional<DumpName> last = ParseDumpName(last_path_);
  if (!dump || !last || !dump->IsOfModuleOf(*last) || dump->extension != last->extension) {
    repeats_.Restart();
  }
  last_path_ = report.path;
  if (dump) totals_.repeats += repeats_.DropRepeats(report);
}

void RunReport::PrintSettled() {
  const auto may_recur = [](const ReportedFinding& finding) {
    return finding.recurrence != nullptr && !finding.recurrence->is_over;
  };
  while (!held_.empty() && std::ranges::none_of(held_.front().findings, may_recur)) {
    Print(reporter_->File(held_.front()));
    held_.pop_front();
  }
}

std::string RunReport::StatisticsText() const {
  if (rule_counts_.empty()) return {};
  std::vector<std::pair<size_t, TableRow>> counted;
  counted.reserve(rule_counts_.size());
  for (const auto& [rule, count] : rule_counts_) {
    counted.emplace_back(count.findings,
                         TableRow{std::to_string(count.findings), std::to_string(count.files),
                                  std::string(SeverityName(rule.second)), std::string(rule.first)});
  }
  std::ranges::stable_sort(counted, std::greater(), [](const auto& row) { return row.first; });
  std::vector<TableRow> rows{{"findings", "files", "severity", "rule"}};
  for (auto& [findings, row] : counted) rows.push_back(std::move(row));
  return TableText(std::move(rows));
}

}  // namespace hlocheck
