#pragma once

#include <span>
#include <string>
#include <vector>

namespace hlocheck {

// The files that `paths` stand for, in a fixed order. A folder stands for the modules below it; any
// other path, for itself. Throws Error if a folder cannot be read or nothing is found.
std::vector<std::string> FindInputs(std::span<const std::string> paths);

}  // namespace hlocheck
