#pragma once

#include <cstddef>
#include <functional>

#include "host/engine/file_report.h"

namespace hlocheck {

// Calls `produce` for 0 to `count` - 1 on `jobs` threads (0: one a core), and hands the results to
// `consume` in that order, one at a time. Only a few results a thread ever wait their turn. The
// first exception from either stops the work and is thrown again here.
void ProduceInOrder(size_t count, unsigned jobs, const std::function<FileReport(size_t)>& produce,
                    const std::function<void(FileReport)>& consume);

}  // namespace hlocheck
