// Messages for standard error.
#pragma once

#include <string_view>

namespace hlocheck {

// Below 0, only errors are logged; above, also what hlocheck is doing.
void SetLogVerbosity(int verbosity);

void LogError(std::string_view message);
void LogWarning(std::string_view message);
void LogDebug(std::string_view message);

}  // namespace hlocheck
