#pragma once

#include <functional>
#include <string>

#include "host/check/inputs.h"
#include "host/plugins/plan.h"
#include "host/report/file_report.h"

namespace hlocheck {

using Examiner = std::function<Verdict(const Module&, const Plan&)>;

// Reads and checks one file. If hlocheck cannot, the report's `failure` says why.
FileReport CheckFile(const InputFile& file, const Plan& plan,
                     const Examiner& examine = &RunPlugins);

}  // namespace hlocheck
