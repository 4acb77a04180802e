#pragma once

#include "host/engine/file_report.h"
#include "host/support/json_writer.h"

namespace hlocheck {

// Writes a finding's keys into the object that is open.
void WriteFindingFields(const ReportedFinding& finding, JsonWriter& json);

}  // namespace hlocheck
