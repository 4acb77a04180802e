#pragma once

#include <string>
#include <string_view>

namespace hlocheck {

// Gives the file at `path` the contents `text` in one step: whatever happens, it holds either its
// old contents or the new. It keeps its mode, and a symbolic link keeps pointing at it. A device or
// a pipe is simply written to. Throws Error.
void ReplaceFile(const std::string& path, std::string_view text);

// As ReplaceFile, for a regular file that must still hold `original`.
void UpdateFile(const std::string& path, std::string_view original, std::string_view text);

}  // namespace hlocheck
