#include "host/engine/abi/run.h"

#include <algorithm>
#include <utility>

#include "core/support/format.h"
#include "host/engine/abi/support.h"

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

std::span<const OpId> Session::FirstAlike() {
  if (!first_alike.empty()) return first_alike;
  first_alike.resize(module.ops.size());
  // A precedent comes earlier, and kNone is the largest id.
  for (OpId id = 0; id < first_alike.size(); ++id)
    first_alike[id] = std::min(id, module.ops[id].precedent);
  return first_alike;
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

flow::Flow& Run::MakeFlow() {
  std::vector<bool> is_hidden(errors_.size());
  for (OpId op = 0; op < is_hidden.size(); ++op) is_hidden[op] = IsHidden(op);
  const bool sees_all = std::ranges::find(is_hidden, true) == is_hidden.end();
  std::unique_ptr<flow::Flow>& made = sees_all ? session.flow : own_flow_;
  if (made == nullptr) made = std::make_unique<flow::Flow>(module, std::move(is_hidden));
  return *(flow_ = made.get());
}

void Run::MarkError(OpId op, bool is_reported) {
  errors_.resize(module.ops.size());
  errors_[op] |= is_reported ? kOwn | kReported : kOwn;
}

void Run::InheritErrors(const Run& earlier, bool is_needed) {
  if (earlier.errors_.empty()) return;
  errors_.resize(module.ops.size());
  for (size_t op = 0; op < errors_.size(); ++op) {
    const uint8_t reported = earlier.errors_[op] & kReported;
    if (is_needed ? earlier.errors_[op] != 0 : reported != 0) errors_[op] |= kInherited | reported;
  }
}

}  // namespace hlocheck
