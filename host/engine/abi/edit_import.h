#pragma once

#include <vector>

#include "core/ir/edit.h"
#include "host/engine/abi/run.h"

namespace hlocheck {

// Copies a finding's edits. One that is malformed fails the run.
std::vector<Edit> ImportEdits(Run& run, const hlocheck_array& edits);

}  // namespace hlocheck
