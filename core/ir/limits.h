// Every limit on input. Each is far above what real files reach, and has a `limit.*` rule.
#pragma once

#include <cstdint>

namespace hlocheck {

inline constexpr uint32_t kMaxRank = 64;  // hlocheck_type::dynamic_dims has a bit for each.
inline constexpr uint32_t kMaxTupleDepth = 64;
// Of a tuple that is walked without being written out, whose parts can be exponentially many.
inline constexpr int64_t kMaxTupleParts = int64_t{1} << 20;
inline constexpr uint32_t kMaxLiteralDepth = 64;
inline constexpr uint32_t kMaxRegionDepth = 128;
inline constexpr uint32_t kMaxAttributeDepth = 128;
inline constexpr int64_t kMaxDevices = int64_t{1} << 24;
// Spans have 32 bits, and the upper half is for text that readers make up.
inline constexpr uint64_t kMaxInputBytes = (uint64_t{1} << 31) - 1;
// A compressed file may expand to this size, or else by this factor. Real dumps shrink 5 to 30
// times.
inline constexpr uint64_t kFreelyExpandedBytes = uint64_t{256} << 20;
inline constexpr uint64_t kMaxExpansion = 100;

}  // namespace hlocheck
