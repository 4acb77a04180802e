#pragma once

#include "host/engine/file_report.h"

namespace hlocheck {

inline constexpr int kExitClean = 0;
inline constexpr int kExitFindings = 1;
inline constexpr int kExitTrouble = 2;  // hlocheck could not do its job.

inline int ExitStatus(const Totals& totals) {
  if (totals.failures != 0) return kExitTrouble;
  return totals.failing_findings != 0 ? kExitFindings : kExitClean;
}

}  // namespace hlocheck
