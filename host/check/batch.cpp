#include "host/check/batch.h"

#include <utility>

#include "core/support/format.h"
#include "host/check/parallel.h"
#include "host/isolate/isolate.h"
#include "host/support/log.h"
#include "host/support/progress.h"

namespace hlocheck {

Batch::Batch(std::vector<InputFile> files, const Arguments& arguments)
    : arguments_(arguments), files_(std::move(files)), resolver_(arguments.profile) {
  plans_.reserve(files_.size());
  for (const InputFile& file : files_) plans_.push_back(&resolver_.PlanForFile(file.path));
}

void Batch::Run(const Consumer& consume, const Examiner& examine) const {
  Progress progress(arguments_.report.verbosity < 0 ? 0 : files_.size());
  size_t done = 0;
  const auto check = [&](size_t i) { return CheckFile(files_[i], *plans_[i], examine); };
  const auto deliver = [&](FileReport report) {
    if (!report.failure.empty()) LogError(report.failure);
    if (report.is_skipped) LogDebug(Format("skipped `{}`: it holds no module", report.path));
    consume(std::move(report), *plans_[done]);
    progress.Show(++done);
  };
  if (!arguments_.isolate) return ProduceInOrder(files_.size(), arguments_.jobs, check, deliver);
  ProduceIsolated(
      files_.size(), arguments_.jobs, std::chrono::duration<double>(arguments_.timeout_seconds),
      [&](size_t i) {
        return IsolatedJob{files_[i].path, plans_[i], [&, i] { return check(i); }};
      },
      deliver);
}

}  // namespace hlocheck
