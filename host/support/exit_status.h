#pragma once

namespace hlocheck {

inline constexpr int kExitClean = 0;
inline constexpr int kExitFindings = 1;
inline constexpr int kExitTrouble = 2;  // hlocheck could not do its job.

}  // namespace hlocheck
