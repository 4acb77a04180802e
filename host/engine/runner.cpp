#include "host/engine/runner.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include "core/ir/abi_views.h"
#include "core/ir/reader_rules.h"
#include "core/support/format.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"
#include "host/engine/ignore_comments.h"
#include "host/engine/plugins/loader.h"
#include "host/engine/replaced.h"

namespace hlocheck {
namespace {

// Calls a plugin's checks in the order that the ABI promises, until one fails.
class Dispatcher {
 public:
  Dispatcher(Run& run, CheckTrace* trace)
      : run_(run),
        trace_(trace),
        plugin_(*run.planned.plugin),
        inside_(run.session.plan.loader->watcher(), plugin_.name) {}

  // Gives the reason why the plugin failed, or nothing.
  std::string Dispatch() {
    Attempt([&] {
      if (plugin_.abi.begin != nullptr) state_ = plugin_.abi.begin(&run_);
      if (run_.failure.empty() && OnOps() && OnComputations()) OnModule();
    });
    const Rule* culprit = run_.failure.empty() ? nullptr : inside_.rule();
    inside_.set_rule(nullptr);
    if (plugin_.abi.end != nullptr) Attempt([&] { plugin_.abi.end(&run_, state_); });
    if (run_.failure.empty()) return {};
    return Format("plugin `{}` failed{}: {}", plugin_.name,
                  culprit != nullptr ? Format(" in rule `{}`", culprit->id) : "", run_.failure);
  }

 private:
  template <class Work>
  void Attempt(Work work) {
    if (std::string escaped = EscapedException(work); !escaped.empty())
      run_.Fail(std::move(escaped));
  }

  bool Call(const hlocheck_check& check, Id id) {
    inside_.set_rule(&plugin_.rules[check.rule]);
    if (trace_ == nullptr) {
      check.run(&run_, id, check.data, state_);
    } else {
      CallTraced(check, id);
    }
    return run_.failure.empty();
  }

  [[gnu::cold]] void CallTraced(const hlocheck_check& check, Id id) {
    const std::vector<Finding>& findings = run_.session.findings;
    const size_t before = findings.size();
    check.run(&run_, id, check.data, state_);
    std::set<const Rule*>& reported = (*trace_)[&check];
    for (size_t i = before; i < findings.size(); ++i) reported.insert(findings[i].rule);
  }

  bool OnOps() {
    if (!plugin_.has_op_checks()) return true;
    const std::span<const OpId> first_alike = run_.session.FirstAlike();
    VouchedOps& vouched = run_.vouched;
    vouched.Begin(first_alike.size());
    const auto is_spared = [&](OpId first) { return vouched.SpareAll(first); };
    for (auto next = first_alike.begin();; ++next) {
      next = std::find_if_not(next, first_alike.end(), is_spared);
      if (next == first_alike.end() || !OnOp(static_cast<OpId>(next - first_alike.begin()), *next))
        break;
    }
    vouched.End();
    return run_.failure.empty();
  }

  bool OnOp(OpId id, OpId first) {
    const Op& op = run_.module.ops[id];
    const std::span<const Subscription> subscriptions = plugin_.OpChecks(op.opcode);
    run_.vouched.Turn(first, subscriptions.size());
    if ((op.flags & HLOCHECK_OP_MALFORMED) != 0 || run_.IsHidden(id)) return true;
    for (size_t i = 0; i < subscriptions.size(); ++i) {
      const auto& [check, spelling] = subscriptions[i];
      if (!run_.vouched.TurnToCheck(i)) continue;
      if (!spelling.empty() && spelling != run_.module.OpSpelling(id)) {
        run_.vouched.Give();
      } else if (!Call(*check, id)) {
        return false;
      }
    }
    return true;
  }

  bool OnComputations() {
    for (const hlocheck_check& check : plugin_.checks) {
      if (check.scope != HLOCHECK_SCOPE_COMPUTATION) continue;
      for (ComputationId id = 0; id < run_.module.computations.size(); ++id) {
        if (!Call(check, id)) return false;
      }
    }
    return true;
  }

  void OnModule() {
    for (const hlocheck_check& check : plugin_.checks) {
      if (check.scope == HLOCHECK_SCOPE_MODULE && !Call(check, kNone)) return;
    }
  }

  Run& run_;
  CheckTrace* trace_;
  const Plugin& plugin_;
  InsidePlugin inside_;
  void* state_ = nullptr;
};

void AddReaderFindings(Session& session) {
  for (const Finding& finding : session.module.findings) {
    const Severity severity = session.plan.reader_severities[finding.rule - ReaderRules().data()];
    if (severity != Severity::kOff) session.findings.emplace_back(finding).severity = severity;
  }
}

// Findings are too large to be moved about by a sort.
std::vector<Finding> InSourceOrder(std::vector<Finding> findings) {
  std::vector<std::pair<uint32_t, size_t>> order;
  order.reserve(findings.size());
  for (const Finding& finding : findings) order.emplace_back(finding.span.begin, order.size());
  if (std::ranges::is_sorted(order)) return findings;
  std::ranges::sort(order);
  std::vector<Finding> sorted;
  sorted.reserve(findings.size());
  for (const auto& [offset, index] : order) sorted.push_back(std::move(findings[index]));
  return sorted;
}

CheckResult RunSession(Session& session, CheckTrace* trace) {
  const Module& module = session.module;
  const Plan& plan = session.plan;
  AddReaderFindings(session);

  CheckResult result{.target = InferTarget(module, plan.target)};
  for (size_t i = 0; i < kTargetKeys.size(); ++i) {
    session.target[i] = {.key = ToAbi(kTargetKeys[i]), .integer = result.target[i].value ? 1 : 0};
  }
  std::deque<Run> runs;
  // A file that is no module has nothing for plugins to see.
  const bool is_readable = !module.computations.empty();
  for (const PlannedPlugin& planned : plan.plugins) {
    Run& run = runs.emplace_back(session, planned);
    if (!planned.runs || !is_readable || !result.failure.empty()) continue;
    for (const auto& [earlier, is_needed] : planned.prerequisites) {
      run.InheritErrors(runs[earlier], is_needed);
    }
    result.failure = Dispatcher(run, trace).Dispatch();
  }

  result.tables = std::move(session.tables);
  DropReplaced(session);
  result.suppressed = ApplyIgnoreComments(module, plan, session.findings);
  result.findings = InSourceOrder(std::move(session.findings));
  return result;
}

}  // namespace

CheckResult RunPlugins(const Module& module, const Plan& plan) {
  Session session{module, plan};
  return RunSession(session, nullptr);
}

CheckResult RunPluginsInFull(const Module& module, const Plan& plan, CheckTrace& trace) {
  Session session{module, plan};
  // No op is like another.
  session.first_alike.resize(module.ops.size());
  std::iota(session.first_alike.begin(), session.first_alike.end(), OpId{0});
  return RunSession(session, &trace);
}

}  // namespace hlocheck
