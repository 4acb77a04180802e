#pragma once

#include <string>
#include <string_view>

#include "core/rewrite/revision.h"

namespace hlocheck {

// Gives the file at `path` the contents `text` in one step: whatever happens, it holds either its
// old contents or the new. It keeps its mode, and a symbolic link keeps pointing at it. A device or
// a pipe is simply written to. Throws Error.
void ReplaceFile(const std::string& path, std::string_view text);

// As ReplaceFile, for a regular file that must still hold the revision's original.
void UpdateFile(const std::string& path, const Revision& revision);

}  // namespace hlocheck
