// Looks through text sixteen bytes at a time. An Input's padding lets it read past the end.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace hlocheck::stablehlo {

using Bytes = uint8_t __attribute__((vector_size(16)));

// The first byte from `at` on for which `test` is true, or else some place from `limit` on.
// `test` takes Bytes, and must be true of 0.
template <class Test>
const char* FindByte(const char* at, const char* limit, Test test) {
  static_assert(std::endian::native == std::endian::little);
  for (; at < limit; at += sizeof(Bytes)) {
    Bytes bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(test(bytes));
    if (low != 0) return at + std::countr_zero(low) / 8;
    if (high != 0) return at + 8 + std::countr_zero(high) / 8;
  }
  return at;
}

}  // namespace hlocheck::stablehlo
