#include "host/engine/fix_module.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/formats/format_table.h"
#include "core/formats/read.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

// Real fixes settle in two or three; more means that plugins undo each other's work.
constexpr int kMostRounds = 64;

CheckResult RunOrThrow(const Module& module, const Plan& plan) {
  CheckResult result = RunPlugins(module, plan);
  if (!result.failure.empty()) throw Error(result.failure);
  return result;
}

// An error that comes with a fix is no reason not to fix.
const Finding* FirstBlockingError(const CheckResult& result) {
  const auto found = std::ranges::find_if(result.findings, [](const Finding& finding) {
    return finding.severity == Severity::kError && finding.edits.empty();
  });
  return found != result.findings.end() ? &*found : nullptr;
}

// Whatever the profile makes of syntax errors, text that was not understood is never edited.
const Finding* UnreadText(const Module& module) {
  const bool is_whole = !module.computations.empty() &&
                        std::ranges::none_of(module.computations, [](const Computation& each) {
                          return (each.flags & HLOCHECK_COMPUTATION_INCOMPLETE) != 0;
                        });
  return is_whole || module.findings.empty() ? nullptr : &module.findings.front();
}

std::string_view PluginOfRule(const Rule& rule) { return rule.id.substr(0, rule.id.find('.')); }

// One plugin's edits a round: each then sees the module that it edits, and a fault has one author.
Rewriting NextRewriting(const Module& module, const CheckResult& result) {
  std::map<std::string_view, std::vector<const Finding*>> fixes;
  for (const Finding& finding : result.findings) {
    if (!finding.edits.empty()) fixes[PluginOfRule(*finding.rule)].push_back(&finding);
  }
  for (auto& [plugin, findings] : fixes) {
    Rewriting rewriting =
        Rewrite(module, SpellerOf(module), std::move(findings), result.suppressed != 0);
    if (!rewriting.applied.empty()) return rewriting;
  }
  return {};
}

// Of a module, as splices of the file that it is in.
void ShiftToFile(const Module& module, std::vector<Splice>& splices) {
  for (Splice& splice : splices) {
    splice.span = {splice.span.begin + module.file_offset, splice.span.end + module.file_offset};
  }
}

class FixRounds {
 public:
  FixRounds(const std::string& path, Input input, FixPlans plans, Severity least_listed)
      : path_(path),
        plans_(plans),
        least_listed_(least_listed),
        fixed_{Revision(std::move(input))},
        modules_(ReadModules(fixed_.revision.View(), path)) {}

  FixedModule Run() && {
    const Module& first = *modules_.front();
    if (!first.is_text) throw Error("it is a binary file, and only text can be edited");
    if (first.was_compressed) throw Error("it is compressed; unpack it with `gunzip` first");
    for (int round = 0;; ++round) {
      std::vector<CheckResult> results = Judge(*plans_.guarding);
      if (const Finding* error = FindObstacle(results)) {
        if (round != 0) ThrowBroken(*error);
        fixed_.has_errors = true;
        return Finish(std::move(results));
      }
      if (plans_.fixing != plans_.guarding) results = Judge(*plans_.fixing);
      if (round == kMostRounds / 2) recent_rules_.clear();
      const std::vector<Splice> splices = NextSplices(results);
      if (splices.empty()) return Finish(std::move(results));
      if (round == kMostRounds) {
        throw Error(Format("the fixes of `{}` still change it after {} rounds",
                           Join(recent_rules_, "`, `"), kMostRounds));
      }
      results.clear();
      modules_.clear();
      fixed_.revision.Apply(splices);
      modules_ = ReadModules(fixed_.revision.View(), path_);
    }
  }

 private:
  std::vector<CheckResult> Judge(const Plan& plan) const {
    std::vector<CheckResult> results;
    for (const auto& module : modules_) results.push_back(RunOrThrow(*module, plan));
    return results;
  }

  const Finding* FindObstacle(std::span<const CheckResult> results) const {
    for (size_t i = 0; i < modules_.size(); ++i) {
      if (const Finding* unread = UnreadText(*modules_[i])) return unread;
      if (const Finding* error = FirstBlockingError(results[i])) return error;
    }
    return nullptr;
  }

  std::vector<Splice> NextSplices(std::span<const CheckResult> results) {
    std::vector<Splice> splices;
    last_rules_.clear();
    for (size_t i = 0; i < modules_.size(); ++i) {
      Rewriting rewriting = NextRewriting(*modules_[i], results[i]);
      if (rewriting.applied.empty()) continue;
      Record(*modules_[i], rewriting);
      ShiftToFile(*modules_[i], rewriting.splices);
      std::ranges::move(rewriting.splices, std::back_inserter(splices));
    }
    return splices;
  }

  void Record(const Module& module, const Rewriting& rewriting) {
    CheckResult listed;
    for (const Finding* finding : rewriting.applied) {
      last_rules_.insert(finding->rule->id);
      if (finding->severity >= least_listed_) listed.findings.push_back(*finding);
    }
    if (rewriting.splices.empty()) {
      throw Error(Format("a fix of `{}` changes nothing", Join(last_rules_, "` or `")));
    }
    recent_rules_.insert(last_rules_.begin(), last_rules_.end());
    FileReport report = DescribeResult(path_, module, std::move(listed), *plans_.fixing);
    std::ranges::move(report.findings, std::back_inserter(fixed_.applied));
    fixed_.tally += rewriting.tally;
  }

  [[noreturn]] void ThrowBroken(const Finding& error) const {
    throw Error(Format("a fix of `{}` would break it: {} [{}]", Join(last_rules_, "` or `"),
                       error.message, error.rule->id));
  }

  FixedModule Finish(std::vector<CheckResult> results) {
    for (size_t i = 0; i < modules_.size(); ++i) {
      fixed_.remaining.Append(
          DescribeResult(path_, *modules_[i], std::move(results[i]), *plans_.fixing));
    }
    return std::move(fixed_);
  }

  const std::string& path_;
  FixPlans plans_;
  Severity least_listed_;
  FixedModule fixed_;
  Modules modules_;  // They read the revision's text in place.
  std::set<std::string_view> last_rules_;
  std::set<std::string_view> recent_rules_;
};

}  // namespace

FixedModule FixModule(const std::string& path, Input input, FixPlans plans, Severity least_listed) {
  return FixRounds(path, std::move(input), plans, least_listed).Run();
}

}  // namespace hlocheck
