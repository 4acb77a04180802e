// Where hlocheck's other files are. Each is found from the program's own path, so that an
// installation can be moved.
#pragma once

#include <string>

namespace hlocheck {

std::string ProgramPath();
std::string BundledPluginFolder();
std::string IncludeFolder();

}  // namespace hlocheck
