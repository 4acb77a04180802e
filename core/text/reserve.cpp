#include "core/text/reserve.h"

#include <algorithm>

#include "core/text/chunk.h"

namespace hlocheck {
namespace {

// A printer gives each op a line, and nearly each a ` =`. They are counted in evenly spaced
// samples.
size_t EstimateOps(std::string_view text) {
  constexpr size_t kSamples = 256;
  constexpr size_t kSampleSize = 256;
  const size_t step = std::max(text.size() / kSamples, kSampleSize);
  size_t line_count = 1;
  size_t assignment_count = 1;
  for (size_t sample = 0; sample < text.size(); sample += step) {
    const char* end = text.data() + std::min(sample + kSampleSize, text.size());
    Chunk lines{};
    Chunk assignments{};
    // A comparison that holds gives -1.
    for (const char* at = text.data() + sample; at < end; at += kChunkSize) {
      lines -= ChunkAt(at) == '\n';
      assignments -= (ChunkAt(at) == ' ') & (ChunkAt(at + 1) == '=');
    }
    for (size_t i = 0; i < kChunkSize; ++i) {
      line_count += lines[i];
      assignment_count += assignments[i];
    }
  }
  return std::min(line_count, assignment_count) * step / kSampleSize;
}

}  // namespace

// In the heap's huge pages, room that is never written costs time and memory too.
void ReserveForText(Module& module) {
  constexpr size_t kFewestBytesPerOp = 24;
  constexpr size_t kMostOps = size_t{1} << 22U;
  const std::string_view text = module.input.bytes();
  const size_t expected = EstimateOps(text);
  const size_t ops = std::min({expected + expected / 7, text.size() / kFewestBytesPerOp, kMostOps});
  // StableHLO's arguments are values but no ops, and its signatures have no attribute for each.
  const bool is_hlo = module.dialect == Dialect::kHlo;
  const size_t values = is_hlo ? ops : ops + ops / 8;
  module.ops.reserve(ops);
  module.op_sources.reserve(ops);
  module.values.reserve(values);
  module.value_names.reserve(values);
  module.operand_spans.reserve(ops + ops / 2);
  module.ids.reserve(3 * ops);
  module.entries.reserve(ops + ops / 2);
  module.attributes.reserve(is_hlo ? ops : ops / 4);
  module.computations.reserve(ops / 10);
  module.computation_sources.reserve(ops / 10);
  module.blocks.reserve(ops / 10);
}

}  // namespace hlocheck
