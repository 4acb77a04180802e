#include "host/tools/blame/timeline.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/support/format.h"

namespace hlocheck {
namespace {

using DumpKind = DumpName::Kind;

bool StartsPipeline(const DumpName& dump) {
  return dump.kind == DumpKind::kBetweenPasses && dump.after == "pipeline-start";
}

// With --xla_dump_hlo_pass_re=.* XLA dumps after each pass that changes the module, and only those,
// so a pass that left no file is innocent. With any other pattern it dumps on both sides of each
// matching pass, and the others run unseen. A dump that is no side of such a pair shows the former.
bool ShowsEveryChange(std::span<const DumpName> dumps) {
  std::vector<DumpName> between;
  std::set<std::pair<std::string_view, std::string_view>> begun;
  std::set<std::pair<std::string_view, std::string_view>> ended;
  for (const DumpName& dump : dumps) {
    if (dump.kind != DumpKind::kBetweenPasses) continue;
    between.push_back(dump);
    begun.emplace(dump.pipeline, dump.before);
    ended.emplace(dump.pipeline, dump.after);
  }
  // The compiler may have crashed in the pass after the last.
  if (!between.empty()) between.pop_back();
  return std::ranges::any_of(between, [&](const DumpName& dump) {
    return !ended.contains({dump.pipeline, dump.before}) &&
           !begun.contains({dump.pipeline, dump.after});
  });
}

std::string MomentText(const DumpName& dump) {
  switch (dump.kind) {
    case DumpKind::kInput:
      return "the compiler's input";
    case DumpKind::kOutput:
      return dump.step.empty() ? "the compiler's output" : Format("the stage `{}`", dump.step);
    case DumpKind::kShardyStep:
      return Format("Shardy's `{}`", dump.step);
    case DumpKind::kWithinPass:
      return Format("step `{}` of pass `{}`", dump.step, dump.after);
    default:
      return StartsPipeline(dump) ? Format("the start of pipeline `{}`", dump.pipeline)
                                  : Format("pass `{}`", dump.after);
  }
}

}  // namespace

Timeline::Timeline(std::vector<DumpName> dumps)
    : dumps_(std::move(dumps)), shows_every_change_(ShowsEveryChange(dumps_)) {}

bool Timeline::HasNoGap(size_t first, size_t last) const {
  return dumps_[last].Rank() - dumps_[first].Rank() == last - first;
}

// Whether only the pass that `dump` is named after can have changed the module since the one
// before.
bool Timeline::IsOnlySuspect(size_t dump) const {
  const DumpName& earlier = dumps_[dump - 1];
  const DumpName& later = dumps_[dump];
  if (later.after.empty() || StartsPipeline(later) || !HasNoGap(dump - 1, dump)) return false;
  const std::string_view next =
      earlier.kind == DumpKind::kWithinPass ? earlier.after : earlier.before;
  return shows_every_change_ || next == later.after;
}

// A pass may change the module and then run a pipeline of its own, whose start is the first dump to
// show the change. The pass's own dump comes later.
std::string_view Timeline::EnclosingPass(size_t dump) const {
  const DumpName& earlier = dumps_[dump - 1];
  if (!StartsPipeline(dumps_[dump]) || earlier.kind != DumpKind::kBetweenPasses) return {};
  for (size_t i = dump; i < dumps_.size() && HasNoGap(dump - 1, i); ++i) {
    const DumpName& later = dumps_[i];
    if (later.pipeline != earlier.pipeline) continue;
    const bool encloses =
        !StartsPipeline(later) && (shows_every_change_ || later.after == earlier.before);
    return encloses ? later.after : "";
  }
  return {};
}

Cause Timeline::CauseOf(size_t dump) const {
  const DumpName& later = dumps_[dump];
  if (dump == 0) {
    const bool is_input = later.kind == DumpKind::kInput;
    return {"", Format("{} {}", is_input ? "in" : "no later than", MomentText(later))};
  }
  if (IsOnlySuspect(dump)) {
    const std::string pipeline =
        later.pipeline.empty() ? "" : Format(" of pipeline `{}`", later.pipeline);
    return {std::string(later.after), Format("after {}{}", MomentText(later), pipeline)};
  }
  const std::string_view pass = EnclosingPass(dump);
  return {std::string(pass),
          Format("between {} and {}{}", MomentText(dumps_[dump - 1]), MomentText(later),
                 pass.empty() ? "" : Format(", inside pass `{}`", pass))};
}

}  // namespace hlocheck
