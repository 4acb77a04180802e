// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "host/profile/resolver.h"

namespace hlocheck {

inline std::string_view FuzzedBytes(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline ProfileFlags FuzzingFlags(std::vector<std::string> profiles = {}) {
  return {.profiles = std::move(profiles),
          .isolated = true,
          .plugin_dirs = {HLOCHECK_BUILD_DIR "/plugins"}};
}

}  // namespace hlocheck
