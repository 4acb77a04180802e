// Writes the computation that outlined ops move to, and the op that takes their place.
#pragma once

#include "core/rewrite/speller.h"

namespace hlocheck {

OutlineText HloOutlineText(const Module& module, const OutlineParts& parts, NamePool& names);

}  // namespace hlocheck
