#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace hlocheck {

// A user's text for a message: in backquotes, and cut short if it is long.
inline std::string Excerpt(std::string_view text) {
  constexpr size_t kLongest = 60;
  size_t size = std::min(text.size(), kLongest);
  size = std::min(size, text.substr(0, size).find_first_of("\r\n"));
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;  // Within UTF-8.
  return "`" + std::string(text.substr(0, size)) + (size < text.size() ? "...`" : "`");
}

}  // namespace hlocheck
