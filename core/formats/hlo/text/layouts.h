#pragma once

#include <span>
#include <string>

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

struct WrittenLayout {
  LayoutId id = kNone;
  size_t rank = 0;
  // The first thing in it that no array of `dims` can have, if any.
  std::string flaw;
  Span flaw_span;
};

// Whether the `{` that may come next opens a layout, and not a computation's body.
[[gnu::always_inline]] inline bool AtLayout(const Scanner& in) {
  if (in.Peek() != '{') return false;
  const char first = in.After(1).Peek();
  return IsDigit(first) || first == ':' || first == '-';
}

// `{1,0:T(8,128)S(1)}`, of an array with these dimensions.
WrittenLayout ReadLayout(Parser& in, std::span<const int64_t> dims);

}  // namespace hlocheck::hlo
