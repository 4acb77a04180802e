#pragma once

#include <string>

#include "host/plugins/plan.h"
#include "host/report/file_report.h"

namespace hlocheck {

// Reads and checks one file. If hlocheck cannot, the report's `failure` says why.
FileReport CheckFile(const std::string& path, const Plan& plan);

}  // namespace hlocheck
