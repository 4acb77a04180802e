// The names that XLA allows.
#pragma once

#include <string_view>

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// Why XLA refuses an op this name, or null.
const char* FindNameFault(std::string_view name, bool has_percent);

// A quick way to know that a name in the input has no fault, for the likes of `add.12`: no type
// or keyword has a dot.
[[gnu::always_inline]] inline bool IsUsualName(std::string_view name) {
  if (name.size() > 2 * kChunkSize || name[0] == '_') return false;
  const Chunk first = ChunkAt(name.data());
  const Chunk second = ChunkAt(name.data() + kChunkSize);
  const uint32_t dots = TopBits(first == '.') | TopBits(second == '.') << kChunkSize;
  return TopBits(first | second) == 0 && (dots & ((uint64_t{1} << name.size()) - 1)) != 0;
}

// The name of a module or a computation, with the colon that may follow it.
Span ExpectTitle(Parser& in, std::string_view wanted);

}  // namespace hlocheck::hlo
