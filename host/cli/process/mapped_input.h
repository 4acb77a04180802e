#pragma once

#include <string>

#include "core/ir/input.h"

namespace hlocheck {

// As Input::FromPath, but it readies the heap for the module, and a large file is mapped and not
// copied. If that shrinks meanwhile, reading what it has lost raises SIGBUS.
Input MapInput(const std::string& path);

}  // namespace hlocheck
