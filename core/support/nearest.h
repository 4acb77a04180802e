#pragma once

#include <span>
#include <string_view>

namespace hlocheck {

// The candidate that `word` is most likely a slip for, or empty if none is close.
std::string_view Nearest(std::string_view word, std::span<const std::string_view> candidates);

// Whether `word` is so near `meant` that it can hardly be a name of its own: it has another case,
// two letters swapped, or one letter wrong. A long word may have two.
bool IsSlipFor(std::string_view word, std::string_view meant);

}  // namespace hlocheck
