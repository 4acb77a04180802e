// The phrases that several report formats share. They are not yet escaped.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/engine/file_report.h"

namespace hlocheck {

// `<stdin>` for `-`.
std::string ShownPath(std::string_view path);

// "model.hlo:4:16", or only the path in a binary file.
std::string PlaceText(std::string_view path, const Spot& spot);

// "`add.3` in `main`", or as much of that as is known.
std::string OpAndComputationText(const ReportedFinding& finding);

// Its message, its op and computation if there is no line to show that, and how many cases it sums
// up.
std::string HeadlineText(const ReportedFinding& finding);

// "from model.py:12, called from train.py:80", or empty. Libraries' lines are left out, if there
// are others.
std::string OriginText(std::span<const Frame> origin, size_t most_frames = 4);

// "also in the next 3 dumps, through FILE", or empty.
std::string RecurrenceText(const ReportedFinding& finding);

// All that there is to say after the headline, a line each: origin, notes, help and recurrence.
std::vector<std::string> DetailLines(std::string_view path, const ReportedFinding& finding);

// "3 more findings are left out (...)".
std::string OmittedText(size_t count);

// Without the `./` and the doubled slashes that GitHub would not know it by.
std::string PlainPath(std::string_view path);

}  // namespace hlocheck
