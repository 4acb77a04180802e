// A file's extended attributes, among which is its access control list.
#pragma once

#include <optional>
#include <string>

namespace hlocheck {

std::optional<std::string> ReadFileAttribute(const std::string& path, const char* name);

// Gives the file `to` those of the file `from`, and no others. Throws std::system_error.
void CopyFileAttributes(const std::string& from, const std::string& to);

}  // namespace hlocheck
