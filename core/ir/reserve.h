#pragma once

#include <algorithm>

#include "core/ir/module.h"

namespace hlocheck {

// From evenly spaced samples, unless the text is short.
inline size_t EstimateLines(std::string_view text) {
  constexpr size_t kSamples = 256;
  constexpr size_t kSampleSize = 256;
  const size_t step = std::max(text.size() / kSamples, kSampleSize);
  size_t lines = 1;
  for (size_t at = 0; at < text.size(); at += step) {
    lines += std::ranges::count(text.substr(at, kSampleSize), '\n');
  }
  return lines * step / kSampleSize;
}

// Printers write about an op to a line. The tables that fill up most come first, since they get
// the heap's huge pages, where room that is never written costs memory too.
inline void ReserveForText(Module& module) {
  constexpr size_t kFewestBytesPerOp = 32;
  constexpr size_t kMostOps = size_t{1} << 22U;
  const std::string_view text = module.input.bytes();
  const size_t lines = EstimateLines(text);
  const size_t ops = std::min({lines + lines / 8, text.size() / kFewestBytesPerOp, kMostOps});
  module.ops.reserve(ops);
  module.op_sources.reserve(ops);
  module.values.reserve(ops + ops / 8);
  module.value_names.reserve(ops + ops / 8);
  module.operand_spans.reserve(2 * ops);
  module.ids.reserve(4 * ops);
  module.entries.reserve(2 * ops);
  module.attributes.reserve(ops);
  module.ints.reserve(ops);
  module.computations.reserve(ops / 4);
  module.computation_sources.reserve(ops / 4);
  module.blocks.reserve(ops / 4);
}

}  // namespace hlocheck
