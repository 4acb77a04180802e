// Writes the function or region that outlined ops move to, and the op that takes their place.
#pragma once

#include "core/rewrite/speller.h"

namespace hlocheck {

OutlineText MlirOutlineText(const Module& module, const OutlineParts& parts);

}  // namespace hlocheck
