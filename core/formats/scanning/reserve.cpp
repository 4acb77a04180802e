#include "core/formats/scanning/reserve.h"

#include <algorithm>

#include "core/formats/scanning/chunk.h"

namespace hlocheck {
namespace {

// How often `mark`, of a few bytes, occurs. It goes by evenly spaced samples.
template <size_t kSize>
size_t EstimateCount(std::string_view text, const char (&mark)[kSize]) {
  constexpr size_t kSamples = 256;
  constexpr size_t kSampleSize = 256;
  const size_t step = std::max(text.size() / kSamples, kSampleSize);
  size_t count = 0;
  for (size_t sample = 0; sample < text.size(); sample += step) {
    const char* end = text.data() + std::min(sample + kSampleSize, text.size());
    for (const char* at = text.data() + sample; at < end; at += kChunkSize) {
      auto matches = ChunkAt(at) == static_cast<uint8_t>(mark[0]);
      for (size_t i = 1; i + 1 < kSize; ++i)
        matches &= ChunkAt(at + i) == static_cast<uint8_t>(mark[i]);
      for (uint32_t bits = TopBits(matches); bits != 0; bits &= bits - 1) ++count;
    }
  }
  return count * step / kSampleSize;
}

// As printers write them. `reduce(...) applies` stands for two more.
size_t EstimateOps(const Module& module) {
  const std::string_view text = module.input.bytes();
  if (module.dialect == Dialect::kHlo) return EstimateCount(text, " =");
  return EstimateCount(text, "\n ") + 2 * EstimateCount(text, ") app");
}

}  // namespace

// In the heap's huge pages, room that is never written costs time and memory too.
void ReserveForText(Module& module) {
  constexpr size_t kFewestBytesPerOp = 24;
  constexpr size_t kMostOps = size_t{1} << 22U;
  const std::string_view text = module.input.bytes();
  const size_t expected = EstimateOps(module);
  const size_t ops = std::min({expected + expected / 7, text.size() / kFewestBytesPerOp, kMostOps});
  ReserveForOps(module, ops, ops / 10);
  module.operand_spans.reserve(ops + ops / 2);
  module.entries.reserve(ops + ops / 2);
  // StableHLO's signatures have no attribute for each parameter.
  module.attributes.reserve(module.dialect == Dialect::kHlo ? ops / 2 : ops / 4);
}

void ReserveForOps(Module& module, size_t ops, size_t computations) {
  // StableHLO's arguments are values but no ops.
  const size_t values = module.dialect == Dialect::kHlo ? ops : ops + ops / 8;
  module.ops.reserve(ops);
  module.op_sources.reserve(ops);
  module.values.reserve(values);
  module.value_names.reserve(values);
  module.ids.reserve(3 * ops);
  module.computations.reserve(computations);
  module.computation_sources.reserve(computations);
  module.blocks.reserve(computations);
}

}  // namespace hlocheck
