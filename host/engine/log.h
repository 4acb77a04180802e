#pragma once

#include <functional>
#include <string_view>

namespace hlocheck {

// Is told what an engine is doing, such as which file it reads. May be empty.
using DebugLog = std::function<void(std::string_view)>;

}  // namespace hlocheck
