// What `hlocheck blame` prints, as text or JSON.
#pragma once

#include <string>
#include <vector>

#include "host/report/reporter.h"
#include "host/support/json_writer.h"

namespace hlocheck {

class BlameReport {
 public:
  explicit BlameReport(ReportOptions options);

  // `dumps` are one module's, in order, each with the findings that the one before it lacks.
  std::string ModuleText(const std::vector<FileReport>& dumps);
  // `noun` is what was traced.
  std::string End(std::string_view noun);

 private:
  ReportOptions options_;
  JsonWriter json_;
  size_t modules_ = 0;
  size_t dumps_ = 0;
  size_t traced_ = 0;
  size_t unlisted_notes_ = 0;
};

}  // namespace hlocheck
