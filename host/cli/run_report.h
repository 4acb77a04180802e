// The whole report of a `check` run, printed as the files come in.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "host/report/recurrence.h"
#include "host/report/reporter.h"

namespace hlocheck {

class RunReport {
 public:
  // `skipped` files were passed over for their names.
  RunReport(ReportOptions options, size_t skipped, std::vector<PassedOver> passed_over);

  void Add(FileReport report);
  void Finish();

  const Totals& totals() const { return totals_; }

 private:
  struct RuleCount {
    size_t findings = 0;
    size_t files = 0;
    size_t last_file = 0;  // From 1.
  };

  void CountRules(const FileReport& report);
  void DropRepeats(FileReport& report);
  void PrintSettled();
  std::string StatisticsText() const;

  ReportOptions options_;
  std::unique_ptr<Reporter> reporter_;
  Totals totals_;
  std::map<std::pair<std::string_view, Severity>, RuleCount> rule_counts_;

  RepeatTracker repeats_;
  std::string last_path_;
  std::deque<FileReport> held_;  // Until it is known how far their findings recur.
};

}  // namespace hlocheck
