#include "host/fix/fix_module.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/read.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/plugins/crash_guard.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

// Real fixes settle in two or three; more means that plugins undo each other's work.
constexpr int kMostRounds = 64;

Verdict RunOrThrow(const Module& module, const Plan& plan) {
  Verdict verdict = RunPlugins(module, plan);
  if (!verdict.failure.empty()) throw Error(verdict.failure);
  return verdict;
}

// An error that comes with a fix is no reason not to fix.
const Finding* FirstBlockingError(const Verdict& verdict) {
  const auto found = std::ranges::find_if(verdict.findings, [](const Finding& finding) {
    return finding.severity == Severity::kError && finding.edits.empty();
  });
  return found != verdict.findings.end() ? &*found : nullptr;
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
Rewriting NextRewriting(const Module& module, const Verdict& verdict) {
  std::map<std::string_view, std::vector<const Finding*>> fixes;
  for (const Finding& finding : verdict.findings) {
    if (!finding.edits.empty()) fixes[PluginOfRule(*finding.rule)].push_back(&finding);
  }
  for (auto& [plugin, findings] : fixes) {
    Rewriting rewriting = Rewrite(module, std::move(findings), verdict.suppressed != 0);
    if (!rewriting.applied.empty()) return rewriting;
  }
  return {};
}

class FixRounds {
 public:
  FixRounds(const std::string& path, Input input, FixPlans plans, Severity least_listed)
      : path_(path),
        plans_(plans),
        least_listed_(least_listed),
        module_(ReadModule(std::move(input))),
        fixed_{Revision(module_->input.bytes())} {}

  FixedModule Run() && {
    if (!module_->is_text) throw Error("it is a binary file, and only text can be edited");
    if (module_->was_compressed) throw Error("it is compressed; unpack it with `gunzip` first");
    for (int round = 0;; ++round) {
      Verdict verdict = RunOrThrow(*module_, *plans_.guarding);
      const Finding* unread = UnreadText(*module_);
      if (const Finding* error = unread != nullptr ? unread : FirstBlockingError(verdict)) {
        if (round != 0) ThrowBroken(*error);
        fixed_.has_errors = true;
        return Finish(std::move(verdict));
      }
      if (plans_.fixing != plans_.guarding) verdict = RunOrThrow(*module_, *plans_.fixing);
      const Rewriting rewriting = NextRewriting(*module_, verdict);
      if (rewriting.applied.empty()) return Finish(std::move(verdict));
      if (round == kMostRounds) {
        throw Error(Format("the fixes of `{}` still change it after {} rounds",
                           Join(recent_rules_, "`, `"), kMostRounds));
      }
      if (round == kMostRounds / 2) recent_rules_.clear();
      Apply(rewriting);
    }
  }

 private:
  void Apply(const Rewriting& rewriting) {
    Verdict listed;
    last_rules_.clear();
    for (const Finding* finding : rewriting.applied) {
      last_rules_.insert(finding->rule->id);
      if (finding->severity >= least_listed_) listed.findings.push_back(*finding);
    }
    if (rewriting.splices.empty()) {
      throw Error(Format("a fix of `{}` changes nothing", Join(last_rules_, "` or `")));
    }
    recent_rules_.insert(last_rules_.begin(), last_rules_.end());
    FileReport report = DescribeVerdict(path_, *module_, std::move(listed), *plans_.fixing);
    std::ranges::move(report.findings, std::back_inserter(fixed_.applied));
    fixed_.tally += rewriting.tally;
    fixed_.revision.Apply(rewriting.splices);
    module_.reset();
    module_ = ReadModule(Input::FromBytes(fixed_.revision.text()));
  }

  [[noreturn]] void ThrowBroken(const Finding& error) const {
    throw Error(Format("a fix of `{}` would break it: {} [{}]", Join(last_rules_, "` or `"),
                       error.message, error.rule->id));
  }

  FixedModule Finish(Verdict verdict) {
    fixed_.remaining = DescribeVerdict(path_, *module_, std::move(verdict), *plans_.fixing);
    return std::move(fixed_);
  }

  const std::string& path_;
  FixPlans plans_;
  Severity least_listed_;
  std::unique_ptr<Module> module_;
  FixedModule fixed_;
  std::set<std::string_view> last_rules_;
  std::set<std::string_view> recent_rules_;
};

}  // namespace

FixedModule FixModule(const std::string& path, Input input, FixPlans plans, Severity least_listed) {
  const CrashScene scene(path);
  return FixRounds(path, std::move(input), plans, least_listed).Run();
}

}  // namespace hlocheck
