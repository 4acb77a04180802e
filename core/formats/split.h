// Files that hold several modules.
#pragma once

#include <string_view>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck {

// A line of its own, between the modules of one test file.
inline constexpr std::string_view kSplitMarker = "// -----";

// The stretches of `text` that each hold a module, going by markers and by the start of each HLO or
// MLIR module. Together they cover it, and each starts a line. `text` is an Input's.
std::vector<Span> SplitModules(std::string_view text, Dialect dialect);

}  // namespace hlocheck
