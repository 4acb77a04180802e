// Sixteen bytes of the input, looked at all at once. The input's padding lets one run past its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/ir/input.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace hlocheck {

inline constexpr size_t kChunkSize = 16;

// Operators work on each byte, and a comparison gives all ones where it holds.
using Chunk = uint8_t __attribute__((vector_size(kChunkSize)));

[[gnu::always_inline]] inline Chunk ChunkAt(const char* at) {
  Chunk chunk;
  std::memcpy(&chunk, at, sizeof chunk);
  return chunk;
}

// With zeros in place of all but the first `size` bytes, which are at most a chunk.
[[gnu::always_inline]] inline Chunk ChunkAt(const char* at, size_t size) {
  static constexpr char kOnesThenZeros[2 * kChunkSize] = {
      '\xff', '\xff', '\xff', '\xff', '\xff', '\xff', '\xff', '\xff',
      '\xff', '\xff', '\xff', '\xff', '\xff', '\xff', '\xff', '\xff'};
  return ChunkAt(at) & ChunkAt(kOnesThenZeros + kChunkSize - size);
}

// Bit `i` is the top bit of byte `i`, of a chunk or a comparison of chunks.
template <class Bytes>
[[gnu::always_inline]] inline uint32_t TopBits(Bytes bytes) {
#ifdef __SSE2__
  return static_cast<uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(bytes)));
#else
  uint32_t bits = 0;
  for (size_t i = 0; i < kChunkSize; ++i) bits |= (static_cast<uint32_t>(bytes[i]) >> 7U & 1U) << i;
  return bits;
#endif
}

// `bits` is not zero.
[[gnu::always_inline]] inline size_t FirstBit(uint32_t bits) {
  return static_cast<uint32_t>(__builtin_ctz(bits));
}

inline constexpr uint32_t kWholeChunk = (1U << kChunkSize) - 1;

// Which bytes are from `first` to `last`. Shifted so, they take one signed comparison.
[[gnu::always_inline]] inline auto AreBetween(Chunk chunk, uint8_t first, uint8_t last) {
  using Signed = int8_t __attribute__((vector_size(kChunkSize)));
  const auto shifted = reinterpret_cast<Signed>(chunk + static_cast<uint8_t>(0x7f - last));
  return shifted > static_cast<int8_t>(0x7f - (last - first) - 1);
}

// The first of the `kWanted` within the padding's length of `at`, or null.
template <uint8_t... kWanted>
[[gnu::always_inline]] inline const char* FindNearby(const char* at) {
  for (size_t i = 0; i < Input::kPadding / kChunkSize; ++i, at += kChunkSize) {
    const Chunk chunk = ChunkAt(at);
    if (const uint32_t found = TopBits(((chunk == kWanted) | ...))) return at + FirstBit(found);
  }
  return nullptr;
}

// The first byte from `at` on for which `test` is true, or else some place from `limit` on.
// `test` takes a chunk, and must be true of 0.
template <class Test>
[[gnu::always_inline]] inline const char* FindByte(const char* at, const char* limit, Test test) {
  for (; at < limit; at += kChunkSize) {
    if (const uint32_t found = TopBits(test(ChunkAt(at)))) return at + FirstBit(found);
  }
  return at;
}

// The first byte from `at` on for which `test` is false. It takes a chunk, and must be false of 0.
template <class Test>
[[gnu::always_inline]] inline const char* PastAll(const char* at, Test test) {
  for (;; at += kChunkSize) {
    const uint32_t passed = TopBits(test(ChunkAt(at)));
    if (passed != kWholeChunk) return at + FirstBit(~passed);
  }
}

[[gnu::always_inline]] inline const char* PastBlanks(const char* at) {
  return PastAll(at, [](Chunk chunk) {
    return (chunk == ' ') | (chunk == '\n') | (chunk == '\r') | (chunk == '\t');
  });
}

// Whether `part` starts in `text`, a piece of an Input, or just after it. `part` is not empty, and
// fits in the padding with a chunk.
inline bool Contains(std::string_view text, std::string_view part) {
  const auto first = static_cast<uint8_t>(part.front());
  const auto last = static_cast<uint8_t>(part.back());
  for (const char* at = text.data(); at < text.data() + text.size(); at += kChunkSize) {
    uint32_t bits = TopBits((ChunkAt(at) == first) & (ChunkAt(at + part.size() - 1) == last));
    for (; bits != 0; bits &= bits - 1) {
      if (std::string_view(at + FirstBit(bits), part.size()) == part) return true;
    }
  }
  return false;
}

[[gnu::always_inline]] inline uint64_t MixChunk(uint64_t state, Chunk chunk) {
  using Halves = uint64_t __attribute__((vector_size(kChunkSize)));
  constexpr Halves kSalt{0x9e3779b97f4a7c15U, 0xe7037ed1a0b428dbU};
  const Halves halves = reinterpret_cast<Halves>(chunk) ^ kSalt;
  const __uint128_t product = __uint128_t{halves[0]} * (halves[1] ^ state);
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64U);
}

// The upper half of this product depends on every bit.
[[gnu::always_inline]] inline uint32_t FinishHash(uint64_t state) {
  return static_cast<uint32_t>(state * 0x9e3779b97f4a7c15U >> 32U);
}

}  // namespace hlocheck
