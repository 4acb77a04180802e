#include <algorithm>
#include <cstdio>
#include <new>
#include <optional>
#include <utility>

#include "core/rewrite/diff.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/check/inputs.h"
#include "host/check/overwrite.h"
#include "host/check/parallel.h"
#include "host/commands/commands.h"
#include "host/fix/fix_module.h"
#include "host/support/escape.h"
#include "host/support/exit_status.h"
#include "host/support/log.h"
#include "host/support/output.h"
#include "host/support/replace_file.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

// What fixing a file gives beside its remaining findings.
struct FixOutcome {
  std::vector<ReportedFinding> applied;
  std::string summary;
  std::string output;  // A diff or a module, for standard output.
  bool is_unfinished = false;
};

std::string TallyText(const EditTally& tally, std::string_view format, bool is_preview) {
  std::vector<std::string> removed;
  if (tally.erased_ops != 0) removed.push_back(Counted(tally.erased_ops, "op"));
  if (tally.erased_computations != 0) {
    removed.push_back(
        Counted(tally.erased_computations, format == "hlo" ? "computation" : "function"));
  }
  std::vector<std::string> parts;
  const auto add = [&](bool happened, std::string_view verb, std::string_view past,
                       const std::string& what) {
    if (happened) parts.push_back(Format("{} {}", is_preview ? verb : past, what));
  };
  add(!removed.empty(), "remove", "removed", Join(removed, " and "));
  add(tally.replaced_ops != 0, "replace", "replaced", Counted(tally.replaced_ops, "op"));
  add(tally.changed_ops != 0, "change", "changed", Counted(tally.changed_ops, "op"));
  add(tally.inserted_ops != 0, "insert", "inserted", Counted(tally.inserted_ops, "op"));
  add(parts.empty(), "change", "changed", "what some ops read");
  return (is_preview ? "would " : "") + Join(parts, ", ");
}

class FixCommand {
 public:
  explicit FixCommand(const Arguments& arguments)
      : arguments_(arguments),
        files_(ListTextInputs(arguments.paths)),
        resolver_(arguments.profile) {
    if (!arguments.output.empty() && files_.size() != 1) {
      throw Error(Format("-o takes one module, but there are {}", files_.size()));
    }
    RefuseToOverwriteProfile(arguments.output, arguments.profile.config);
    // Choosing what to fix must not switch off the checks that keep a fix from doing harm.
    if (ProfileFlags all = arguments.profile; !all.select.empty() || !all.ignore.empty()) {
      all.select.clear();
      all.ignore.clear();
      guard_resolver_.emplace(std::move(all));
    }
    for (const std::string& file : files_) {
      const Plan* plan = &resolver_.PlanFor(file);
      plans_.push_back({plan, guard_resolver_ ? &guard_resolver_->PlanFor(file) : plan});
      output_is_taken_ |= arguments.diff || DestinationOf(file) == "-";
    }
  }

  int Run() {
    const std::unique_ptr<Reporter> reporter = MakeReporter(arguments_.report);
    std::vector<FixOutcome> outcomes(files_.size());
    Totals totals;
    size_t next = 0;
    bool is_unfinished = false;
    ProduceInOrder(
        files_.size(), arguments_.batch.jobs, [&](size_t i) { return FixFile(i, outcomes[i]); },
        [&](FileReport report) {
          const FixOutcome outcome = std::move(outcomes[next++]);
          if (!report.failure.empty()) LogError(report.failure);
          totals.Add(report);
          is_unfinished |= outcome.is_unfinished;
          report.findings.insert(report.findings.begin(), outcome.applied.begin(),
                                 outcome.applied.end());
          Abridge(report, arguments_.report);
          Print(outcome.output);
          Tell(reporter->File(report), output_is_taken_);
          // It would land in the middle of a report that a program reads.
          const bool would_intrude = output_is_taken_ && !IsForPeople(arguments_.report);
          if (outcome.summary.empty() || arguments_.report.verbosity < 0 || would_intrude) return;
          Tell(Format("{}: {}\n", Printable(report.path == "-" ? "<stdin>" : report.path),
                      outcome.summary),
               output_is_taken_ || arguments_.report.format != "text");
        });
    totals.fixable = 0;  // What is left is not for another run to mend.
    Tell(reporter->End(totals), output_is_taken_);
    return std::max(totals.ExitStatus(), is_unfinished ? kExitFindings : kExitClean);
  }

 private:
  static void Tell(std::string_view text, bool on_standard_error) {
    if (!on_standard_error) return Print(text);
    FlushOutput();
    std::fwrite(text.data(), 1, text.size(), stderr);
  }

  const std::string& DestinationOf(const std::string& file) const {
    return arguments_.output.empty() ? file : arguments_.output;
  }

  FileReport FixFile(size_t index, FixOutcome& outcome) const {
    const std::string& path = files_[index];
    const Severity least_listed =
        arguments_.report.verbosity > 0 ? Severity::kNote : Severity::kWarning;
    try {
      FixedModule fixed = FixModule(path, Input::FromPath(path), plans_[index], least_listed);
      outcome = Deliver(path, fixed);
      return std::move(fixed.remaining);
    } catch (const Error& error) {
      return {.path = path, .failure = Format("{} was not fixed: {}", path, error.what())};
    } catch (const std::bad_alloc&) {
      return {.path = path, .failure = Format("{} was not fixed: out of memory", path)};
    }
  }

  FixOutcome Deliver(const std::string& path, FixedModule& fixed) const {
    if (fixed.has_errors)
      return {.summary = "not fixed, because it has errors", .is_unfinished = true};
    const Revision& revision = fixed.revision;
    FixOutcome outcome{std::move(fixed.applied)};
    for (ReportedFinding& finding : outcome.applied) finding.is_fixed = true;
    if (revision.changed())
      outcome.summary = TallyText(fixed.tally, fixed.remaining.format, arguments_.diff);
    if (arguments_.diff) {
      outcome.output = UnifiedDiff(revision, path);
      outcome.is_unfinished = revision.changed();
    } else if (DestinationOf(path) == "-") {
      outcome.output = revision.text();
    } else if (!arguments_.output.empty()) {
      WriteFixedCopy(arguments_.output, path, revision.original(), revision.text());
    } else if (revision.changed()) {
      UpdateFile(path, revision.original(), revision.text());
    }
    return outcome;
  }

  const Arguments& arguments_;
  std::vector<std::string> files_;
  PlanResolver resolver_;
  std::optional<PlanResolver> guard_resolver_;
  std::vector<FixPlans> plans_;
  bool output_is_taken_ = false;  // By a diff or a module, so the report goes to standard error.
};

}  // namespace

int RunFix(const Arguments& arguments) {
  if (arguments.paths.empty()) {
    throw Error("name a file, a folder, or `-` for standard input; see `hlocheck fix --help`");
  }
  return FixCommand(arguments).Run();
}

}  // namespace hlocheck
