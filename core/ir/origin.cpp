#include "core/ir/origin.h"

namespace hlocheck {

std::vector<Frame> OriginFinder::Find(OpId op) {
  constexpr int kMostCallers = 16;  // Calls can form a cycle.
  for (int step = 0; step < kMostCallers; ++step) {
    if (std::vector<Frame> frames = module_.details->Origin(module_, op); !frames.empty()) {
      return frames;
    }
    if (!callers_) callers_ = Uses::OfComputations(module_);
    const std::span<const OpId> callers = (*callers_)[module_.ops[op].computation];
    if (callers.empty()) break;
    op = callers.front();
  }
  return {};
}

}  // namespace hlocheck
