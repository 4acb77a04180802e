// The forms of `hlocheck cost`. Each takes a report whose modules have the cost plugin's tables.
#pragma once

#include <string>

#include "host/engine/file_report.h"

namespace hlocheck {

std::string CostText(const FileReport& report);
std::string CostJson(const FileReport& report);
// One HTML page with the findings too. It has no script, and loads nothing.
std::string CostPage(const FileReport& report);

}  // namespace hlocheck
