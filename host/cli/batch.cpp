#include "host/cli/batch.h"

#include <utility>

#include "core/support/format.h"
#include "host/cli/log.h"
#include "host/cli/parallel.h"
#include "host/cli/process/isolate.h"
#include "host/cli/progress.h"

namespace hlocheck {

Batch::Batch(std::vector<InputFile> files, EngineOptions engine, const BatchOptions& options)
    : options_(options), files_(std::move(files)), engine_(std::move(engine)) {
  plans_.reserve(files_.size());
  for (const InputFile& file : files_) plans_.push_back(&engine_.PlanForFile(file.path));
}

void Batch::Run(const Consumer& consume, const Examiner& examine) const {
  Progress progress(options_.shows_progress ? files_.size() : 0);
  size_t done = 0;
  const auto check = [&](size_t i) { return CheckFile(files_[i], *plans_[i], examine); };
  const auto deliver = [&](FileReport report) {
    if (!report.failure.empty()) LogError(report.failure);
    if (report.is_skipped) LogDebug(Format("skipped `{}`: it holds no module", report.path));
    consume(std::move(report), *plans_[done]);
    progress.Show(++done);
  };
  if (!options_.isolate) return ProduceInOrder(files_.size(), options_.jobs, check, deliver);
  ProduceIsolated(
      files_.size(), options_.jobs, std::chrono::duration<double>(options_.timeout_seconds),
      [&](size_t i) {
        return IsolatedJob{files_[i].path, plans_[i], [&, i] { return check(i); }};
      },
      deliver);
}

}  // namespace hlocheck
