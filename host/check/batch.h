// Checks many files: the loop that `check` and `blame` share.
#pragma once

#include <functional>
#include <vector>

#include "host/check/check_file.h"
#include "host/cli/arguments.h"

namespace hlocheck {

class Batch {
 public:
  using Consumer = std::function<void(FileReport, const Plan&)>;

  // Reads every file's profile, so that a mistake in one stops the run before any report.
  Batch(std::vector<InputFile> files, const Arguments& arguments);

  // Hands over each file's report, in order and one at a time. Logs the failures. A report points
  // at rules that last only as long as the batch.
  void Run(const Consumer& consume, const Examiner& examine = &RunPlugins) const;

 private:
  const Arguments& arguments_;
  std::vector<InputFile> files_;
  PlanResolver resolver_;
  std::vector<const Plan*> plans_;  // By file.
};

}  // namespace hlocheck
