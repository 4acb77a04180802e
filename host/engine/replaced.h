#pragma once

#include "host/engine/abi/run.h"

namespace hlocheck {

// Removes the findings that give way to those of a rule that `replaces` theirs.
void DropReplaced(Session& session);

}  // namespace hlocheck
