#pragma once

#include <string_view>

namespace hlocheck::bytecode {

inline constexpr std::string_view kMagic = "ML\xefR";

}  // namespace hlocheck::bytecode
