#pragma once

#include <functional>
#include <string>

#include "host/cli/files/inputs.h"
#include "host/engine/engine.h"
#include "host/engine/file_report.h"
#include "host/engine/plugins/plan.h"

namespace hlocheck {

// Reads and checks one file. If hlocheck cannot, the report's `failure` says why.
FileReport CheckFile(const InputFile& file, const Plan& plan,
                     const Examiner& examine = &RunPlugins);

}  // namespace hlocheck
