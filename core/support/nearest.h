#pragma once

#include <span>
#include <string_view>

namespace hlocheck {

// The candidate that `word` is most likely a slip for, or empty if none is close.
std::string_view Nearest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace hlocheck
