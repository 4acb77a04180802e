// How people write sizes in bytes.
#pragma once

#include <hlocheck/sdk.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <string>

namespace hlocheck::policy {

using namespace sdk;

// "512 B", "1.5 GiB".
inline std::string SizeText(int64_t bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto number = static_cast<double>(bytes);
  size_t unit = 0;
  for (; number >= 1024; ++unit) number /= 1024;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.4g %s", number, kUnits[unit]);
  return text.data();
}

// "5 MiB, over the limit of 4 MiB", in exact bytes where rounding would make the two alike.
inline std::string ExcessText(int64_t bytes, int64_t limit, std::string_view noun = "limit") {
  if (SizeText(bytes) == SizeText(limit)) {
    return Format("{} B, over the {} of {} B", bytes, noun, limit);
  }
  return Format("{}, over the {} of {}", SizeText(bytes), noun, SizeText(limit));
}

}  // namespace hlocheck::policy
