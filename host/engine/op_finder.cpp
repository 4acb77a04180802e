#include "host/engine/op_finder.h"

#include <algorithm>
#include <numeric>

namespace hlocheck {

OpFinder::OpFinder(const Module& module) : module_(module), ops_(module.ops.size()) {
  std::iota(ops_.begin(), ops_.end(), 0);
  std::ranges::sort(ops_, {}, [&](OpId op) { return BeginOf(op); });
}

OpId OpFinder::Find(Span span) const {
  const auto next =
      std::ranges::upper_bound(ops_, span.begin, {}, [&](OpId op) { return BeginOf(op); });
  if (span.empty() || next == ops_.begin()) return kNone;
  return span.end <= module_.op_sources[next[-1]].whole.end ? next[-1] : kNone;
}

}  // namespace hlocheck
