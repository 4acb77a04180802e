#include "host/plugins/run.h"

#include <algorithm>
#include <utility>

#include "core/support/format.h"
#include "host/plugins/abi_support.h"

namespace hlocheck {
namespace {

hlocheck_module ViewOf(const Module& module) {
  return {sizeof(hlocheck_module),  static_cast<uint32_t>(module.dialect),
          ArrayOf(module.ops),      ArrayOf(module.values),
          ArrayOf(module.blocks),   ArrayOf(module.computations),
          ArrayOf(module.types),    ArrayOf(module.layouts),
          ArrayOf(module.elements), module.ids.data(),
          module.ints.data(),       module.entry};
}

}  // namespace

std::span<const OpId> Session::Leaders() {
  if (!leaders.empty()) return leaders;
  leaders.resize(module.ops.size());
  // A precedent comes earlier, and kNone is the largest id.
  for (OpId id = 0; id < leaders.size(); ++id) leaders[id] = std::min(id, module.ops[id].precedent);
  return leaders;
}

Run::Run(Session& shared, const PlannedPlugin& plugin)
    : hlocheck_module(ViewOf(shared.module)),
      session(shared),
      module(shared.module),
      planned(plugin) {}

void Run::Fail(std::string reason) {
  if (failure.empty()) failure = reason.empty() ? "it gave no reason" : std::move(reason);
}

void Run::FailOnId(Id id, std::string_view what) {
  Fail(Format("it passed the {} id {}, which does not exist", what, id));
}

hlocheck_string Run::Keep(std::string text) {
  return ToAbi(session.texts.emplace_back(std::move(text)));
}

void Run::MarkError(OpId op, bool is_reported) {
  verdicts_.resize(module.ops.size());
  verdicts_[op] |= is_reported ? kOwn | kReported : kOwn;
}

void Run::InheritErrors(const Run& earlier, bool is_needed) {
  if (earlier.verdicts_.empty()) return;
  verdicts_.resize(module.ops.size());
  for (size_t op = 0; op < verdicts_.size(); ++op) {
    const uint8_t reported = earlier.verdicts_[op] & kReported;
    if (is_needed ? earlier.verdicts_[op] != 0 : reported != 0)
      verdicts_[op] |= kInherited | reported;
  }
}

}  // namespace hlocheck
