// Checks many files: the loop that `check` and `blame` share.
#pragma once

#include <functional>
#include <vector>

#include "host/cli/check_file.h"
#include "host/engine/engine.h"

namespace hlocheck {

struct BatchOptions {
  unsigned jobs = 0;  // 0: one for each core.
  bool isolate = false;
  double timeout_seconds = 60;  // For one isolated file.
  bool shows_progress = true;
};

class Batch {
 public:
  using Consumer = std::function<void(FileReport, const Plan&)>;

  // Reads every file's profile, so that a mistake in one stops the run before any report.
  Batch(std::vector<InputFile> files, EngineOptions engine, const BatchOptions& options);

  // Hands over each file's report, in order and one at a time. Logs the failures. A report points
  // at rules that last only as long as the batch.
  void Run(const Consumer& consume, const Examiner& examine = &RunPlugins) const;

 private:
  BatchOptions options_;
  std::vector<InputFile> files_;
  Engine engine_;
  std::vector<const Plan*> plans_;  // By file.
};

}  // namespace hlocheck
