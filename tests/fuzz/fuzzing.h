// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tests/unit/bundled_engine.h"

namespace hlocheck {

inline std::string_view FuzzedBytes(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace hlocheck
