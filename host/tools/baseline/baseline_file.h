// The baseline's file format, which docs/baselines.md describes.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "host/report/baseline_entry.h"

namespace hlocheck {

using AcceptedFindings = std::map<BaselineEntry, size_t>;          // With how many of each.
using BaselineContents = std::map<std::string, AcceptedFindings>;  // By file.

// Throws Error, which names `path`, if `text` is no baseline that this release can read.
BaselineContents ParseBaseline(std::string_view text, std::string_view path);

// An entry a line, in a fixed order, so that changes are easy to review and to merge.
std::string BaselineText(const BaselineContents& contents);

}  // namespace hlocheck
