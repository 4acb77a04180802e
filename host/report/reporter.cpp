#include "host/report/reporter.h"

namespace hlocheck {

std::span<const std::string_view> ReportFormats() {
  static constexpr std::string_view kFormats[] = {"text", "json"};
  return kFormats;
}

std::unique_ptr<Reporter> MakeReporter(const ReportOptions& options) {
  return options.format == "json" ? MakeJsonReporter() : MakeTextReporter(options);
}

}  // namespace hlocheck
