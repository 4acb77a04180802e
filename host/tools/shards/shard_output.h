// The forms of `hlocheck shards`. Each takes a report of one or more modules, which all have the
// shards plugin's tables.
#pragma once

#include <string>

#include "host/engine/file_report.h"

namespace hlocheck {

std::string ShardsText(const FileReport& report);
std::string ShardsJson(const FileReport& report);

}  // namespace hlocheck
