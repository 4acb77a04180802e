#include "core/ir/origin.h"

#include <algorithm>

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

std::vector<Frame> OriginAlong(const Module& module, std::span<const OpId> ops) {
  std::vector<Frame> frames;
  for (const OpId op : ops) {
    // Some toolchains give an op the whole stack, and others only its own function's part.
    for (Frame& frame : module.details->Origin(module, op)) {
      const auto is_same = [&](const Frame& known) {
        return known.line == frame.line && known.file == frame.file;
      };
      if (std::ranges::none_of(frames, is_same)) frames.push_back(std::move(frame));
    }
  }
  return frames;
}

bool IsInLibrary(const Frame& frame) {
  constexpr std::string_view kSigns[] = {"site-packages/", "dist-packages/", "jax/_src/",
                                         "/hlocheck/_"};
  return std::ranges::any_of(
      kSigns, [&](std::string_view sign) { return frame.file.find(sign) != std::string::npos; });
}

const Frame* UsersFrame(std::span<const Frame> frames) {
  if (const auto own = std::ranges::find_if_not(frames, IsInLibrary); own != frames.end())
    return &*own;
  return frames.empty() ? nullptr : &frames.front();
}

}  // namespace hlocheck
