#pragma once

#include <string>
#include <string_view>

#include "core/rewrite/revision.h"

namespace hlocheck {

// A diff for `patch -p0`, with three lines of context. Empty if nothing changed.
std::string UnifiedDiff(const Revision& revision, std::string_view path);

}  // namespace hlocheck
