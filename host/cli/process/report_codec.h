// Carries a FileReport from a forked worker to its parent. Pointers to rules and to constant text
// go as they are, since both processes have those at the same addresses.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "host/engine/file_report.h"

namespace hlocheck {

std::string EncodeReport(FileReport report);

// Nothing, unless `bytes` are exactly one whole report.
std::optional<FileReport> DecodeReport(std::string_view bytes);

}  // namespace hlocheck
