#pragma once

#include <string>
#include <string_view>

#include "host/tools/diff/comparison.h"

namespace hlocheck::diff {

// `format` is `text`, `json` or `markdown`; any other throws Error. Those for people fold a change
// that repeats, and list only so many unless they `list_all`.
std::string ComparisonReport(const Comparison& comparison, std::string_view format, bool lists_all);

}  // namespace hlocheck::diff
