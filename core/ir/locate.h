// From a place in the module to a span of the input, and from there to a line and column.
#pragma once

#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

struct Location {
  Span span;  // Within the input.
  OpId op = kNone;
  ComputationId computation = kNone;
};

// Whether `place` is of a known kind, with its id in range.
bool IsValid(const Module& module, const Place& place);

Location Locate(const Module& module, const Place& place);

struct Position {
  uint32_t line;    // From 1.
  uint32_t column;  // From 1, in bytes. A byte-order mark does not count.
};

// Scans the text once, so make one only when there is a finding.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  Position Find(uint32_t offset) const;
  // Without its line end.
  std::string_view Line(uint32_t line) const;

 private:
  std::string_view text_;
  std::vector<uint32_t> starts_;
};

// The length of the UTF-8 byte-order mark that `text` starts with, or 0.
inline uint32_t ByteOrderMarkSize(std::string_view text) {
  return text.starts_with("\xef\xbb\xbf") ? 3 : 0;
}

}  // namespace hlocheck
