#pragma once

#include <string_view>

namespace hlocheck {

// Writes to standard output. Throws Error if that fails, as on a full disk.
void Print(std::string_view text);
void FlushOutput();

}  // namespace hlocheck
