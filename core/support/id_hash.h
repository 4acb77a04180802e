#pragma once

#include <cstddef>
#include <cstdint>

namespace hlocheck {

// For keys made of two ids. std::hash leaves a number as it is, and tables use only its low bits.
struct IdHash {
  size_t operator()(uint64_t id) const {
    id = (id ^ id >> 32U) * 0x9e3779b97f4a7c15U;
    return id ^ id >> 32U;
  }
};

}  // namespace hlocheck
