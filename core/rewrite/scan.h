// Finds brackets and list items in text that a reader has accepted. HLO and MLIR agree on strings,
// comments and brackets well enough for one scanner.
#pragma once

#include <string_view>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck {

inline std::string_view Slice(std::string_view text, Span span) {
  return text.substr(span.begin, span.size());
}

inline Span Whole(std::string_view text) { return {0, static_cast<uint32_t>(text.size())}; }

// What a pair of brackets encloses.
inline Span Inside(Span bracketed) { return {bracketed.begin + 1, bracketed.end - 1}; }

// The first string, bracketed group, `->` or other single character in `within`, past any blanks
// and comments. Empty, at the end of `within`, if there is none.
Span NextPiece(std::string_view text, Span within);

// The first piece that starts with `first`, or an empty span as from NextPiece.
Span FindPiece(std::string_view text, Span within, char first);

// The name that an item `name = value` starts with, unless it is quoted.
inline std::string_view ItemName(std::string_view item) {
  return item.substr(0, item.find_first_of("= \t\r\n/"));
}

// The comma-separated items of `within`, without the blanks and comments around them.
std::vector<Span> SplitList(std::string_view text, Span within);

}  // namespace hlocheck
