// The report formats. Each turns files, in order, into pieces of text to be written one after
// another.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "host/report/file_report.h"

namespace hlocheck {

struct ReportOptions {
  std::string format = "text";
  bool color = false;
  int verbosity = 0;
};

class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual std::string File(const FileReport& report) = 0;
  virtual std::string End(const Totals& totals) = 0;
};

std::span<const std::string_view> ReportFormats();
std::unique_ptr<Reporter> MakeReporter(const ReportOptions& options);

std::unique_ptr<Reporter> MakeTextReporter(const ReportOptions& options);
std::unique_ptr<Reporter> MakeJsonReporter();

}  // namespace hlocheck
