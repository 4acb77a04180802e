// The state behind the hlocheck_module that a plugin is handed.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/analysis/flow/flow.h"
#include "core/analysis/sharding/shard_table.h"
#include "core/analysis/sizes.h"
#include "core/ir/module.h"
#include "core/ir/origin.h"
#include "core/ir/uses.h"
#include "host/engine/abi/vouched_ops.h"
#include "host/engine/plugins/plan.h"
#include "host/engine/table.h"

namespace hlocheck {

// A finding of rule `rule` on `op` gives way, unless it is above `severity`.
struct Replacement {
  OpId op;
  std::string_view rule;
  Severity severity;
};

// What all plugins share while they work on one module. Most of it is made on demand.
struct Session {
  // For each op, its precedent or else itself.
  std::span<const OpId> FirstAlike();

  const Module& module;
  const Plan& plan;
  ByTargetKey<hlocheck_setting> target;
  std::vector<Finding> findings;
  std::vector<Replacement> replaced;
  std::vector<OpId> first_alike;
  std::optional<Uses> users;
  std::optional<Uses> callers;
  std::optional<ShardTable> shards;
  std::unique_ptr<flow::Flow> flow;  // For the plugins that see no op with an error.
  SizeTable sizes{module};
  OriginFinder origins{module};
  std::set<std::string> source_lines;
  std::vector<Table> tables;

  std::deque<std::string> texts;
  std::unordered_map<uint64_t, std::string> type_texts;  // By type and layout.
  std::unordered_map<AttributeId, std::string> unescaped;
};

// One plugin's run on one module.
class Run : public hlocheck_module {
 public:
  Run(Session& session, const PlannedPlugin& planned);

  // Plugins get a const pointer, but the run behind it is the host's to change.
  static Run& Of(const hlocheck_module* view) {
    return const_cast<Run&>(static_cast<const Run&>(*view));
  }

  // Records the first reason why the plugin could not do its job.
  void Fail(std::string reason);
  // False, after failing the run, unless `id` is below `count`.
  bool Accepts(Id id, size_t count, std::string_view what) {
    if (id >= count) FailOnId(id, what);
    return id < count;
  }
  hlocheck_string Keep(std::string text);
  flow::Flow& Flow() { return flow_ != nullptr ? *flow_ : MakeFlow(); }

  // Whether a plugin that this one builds on has an error on `op`.
  bool IsHidden(OpId op) const { return !errors_.empty() && (errors_[op] & kInherited) != 0; }
  bool HasError(OpId op) const { return !errors_.empty() && errors_[op] != 0; }
  void MarkError(OpId op, bool is_reported);
  // An error that nobody is told of must not hide others, unless this plugin cannot do without.
  void InheritErrors(const Run& earlier, bool is_needed);

  Session& session;
  const Module& module;
  const PlannedPlugin& planned;
  std::string failure;
  VouchedOps vouched;
  std::set<std::pair<uint32_t, std::string>> reported_lines;  // Of findings at nodes, by rule.

 private:
  static constexpr uint8_t kOwn = 1;
  static constexpr uint8_t kInherited = 2;
  static constexpr uint8_t kReported = 4;

  [[gnu::cold, gnu::noinline]] void FailOnId(Id id, std::string_view what);

  flow::Flow& MakeFlow();

  flow::Flow* flow_ = nullptr;
  std::unique_ptr<flow::Flow> own_flow_;
  std::vector<uint8_t> errors_;  // By op; empty until there is an error.
};

// A module as a plugin sees it, with no plugin running.
class ModuleView {
 public:
  explicit ModuleView(const Module& module) : session_{module, plan_} {}
  ModuleView(const ModuleView&) = delete;
  ModuleView& operator=(const ModuleView&) = delete;

  const hlocheck_module* get() const { return &run_; }

 private:
  Plan plan_;
  PlannedPlugin planned_{};
  Session session_;
  Run run_{session_, planned_};
};

}  // namespace hlocheck
