// `--isolate`: a process for each file, so that a crash or a hang costs only that file. It is no
// sandbox: a worker can do all that its parent can.
#pragma once

#include "host/cli/process/worker.h"

namespace hlocheck {

// As ProduceInOrder, with processes for threads. Call it with no other thread running.
void ProduceIsolated(size_t count, unsigned jobs, std::chrono::duration<double> time_limit,
                     const std::function<IsolatedJob(size_t)>& job_for,
                     const std::function<void(FileReport)>& consume);

}  // namespace hlocheck
