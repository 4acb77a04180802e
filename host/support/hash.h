#pragma once

#include <cstdint>
#include <string_view>

namespace hlocheck {

// FNV-1a. Unlike std::hash, it is the same in every build, so it can be stored.
inline uint64_t StableHash(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3U;
  return hash;
}

}  // namespace hlocheck
