#include <algorithm>
#include <cstdio>
#include <new>
#include <optional>
#include <utility>

#include "core/rewrite/diff.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/commands/commands.h"
#include "host/cli/files/inputs.h"
#include "host/cli/files/overwrite.h"
#include "host/cli/files/replace_file.h"
#include "host/cli/log.h"
#include "host/cli/output.h"
#include "host/cli/parallel.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/exit_status.h"
#include "host/engine/fix_module.h"
#include "host/support/escape.h"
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
  add(tally.outlined_ops != 0, "outline", "outlined", Counted(tally.outlined_ops, "op"));
  add(parts.empty(), "change", "changed", "what some ops read");
  return (is_preview ? "would " : "") + Join(parts, ", ");
}

class FixRun {
 public:
  explicit FixRun(const Arguments& arguments)
      : arguments_(arguments),
        options_(arguments.report()),
        files_(ListTextInputs(arguments.operands)),
        engine_(arguments.engine()) {
    if (arguments.Has("output") && files_.size() != 1) {
      throw Error(Format("-o takes one module, but there are {}", files_.size()));
    }
    RefuseToOverwriteProfile(arguments.Value("output"), arguments.Value("config"));
    // Choosing what to fix must not switch off the checks that keep a fix from doing harm.
    if (arguments.Has("select") || arguments.Has("ignore")) {
      EngineOptions all = arguments.engine();
      all.profile.select.clear();
      all.profile.ignore.clear();
      guard_engine_.emplace(std::move(all));
    }
    for (const std::string& file : files_) {
      const Plan* plan = &engine_.PlanFor(file);
      plans_.push_back({plan, guard_engine_ ? &guard_engine_->PlanFor(file) : plan});
      output_is_taken_ |= arguments.Has("diff") || DestinationOf(file) == "-";
    }
  }

  int Run() {
    const std::unique_ptr<Reporter> reporter = MakeReporter(options_);
    std::vector<FixOutcome> outcomes(files_.size());
    Totals totals;
    size_t next = 0;
    bool is_unfinished = false;
    ProduceInOrder(
        files_.size(), arguments_.batch().jobs, [&](size_t i) { return FixFile(i, outcomes[i]); },
        [&](FileReport report) {
          const FixOutcome outcome = std::move(outcomes[next++]);
          if (!report.failure.empty()) LogError(report.failure);
          totals.Add(report);
          is_unfinished |= outcome.is_unfinished;
          report.findings.insert(report.findings.begin(), outcome.applied.begin(),
                                 outcome.applied.end());
          Abridge(report, options_);
          Print(outcome.output);
          Tell(reporter->File(report), output_is_taken_);
          // It would land in the middle of a report that a program reads.
          const bool would_intrude = output_is_taken_ && !IsForPeople(options_);
          if (outcome.summary.empty() || options_.verbosity < 0 || would_intrude) return;
          Tell(Format("{}: {}\n", Printable(report.path == "-" ? "<stdin>" : report.path),
                      outcome.summary),
               output_is_taken_ || options_.format != "text");
        });
    totals.fixable = 0;  // What is left is not for another run to mend.
    Tell(reporter->End(totals), output_is_taken_);
    return std::max(ExitStatus(totals), is_unfinished ? kExitFindings : kExitClean);
  }

 private:
  static void Tell(std::string_view text, bool on_standard_error) {
    if (!on_standard_error) return Print(text);
    FlushOutput();
    std::fwrite(text.data(), 1, text.size(), stderr);
  }

  std::string DestinationOf(const std::string& file) const {
    return arguments_.Value("output", file);
  }

  FileReport FixFile(size_t index, FixOutcome& outcome) const {
    const std::string& path = files_[index];
    const Severity least_listed = options_.verbosity > 0 ? Severity::kNote : Severity::kWarning;
    const CrashScene scene(path);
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
      outcome.summary = TallyText(fixed.tally, fixed.remaining.format, arguments_.Has("diff"));
    if (arguments_.Has("diff")) {
      outcome.output = UnifiedDiff(revision, path);
      outcome.is_unfinished = revision.changed();
    } else if (DestinationOf(path) == "-") {
      outcome.output = revision.text();
    } else if (arguments_.Has("output")) {
      WriteFixedCopy(arguments_.Value("output"), path, revision);
    } else if (revision.changed()) {
      UpdateFile(path, revision);
    }
    return outcome;
  }

  const Arguments& arguments_;
  ReportOptions options_;
  std::vector<std::string> files_;
  Engine engine_;
  std::optional<Engine> guard_engine_;
  std::vector<FixPlans> plans_;
  bool output_is_taken_ = false;  // By a diff or a module, so the report goes to standard error.
};

int RunFix(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    throw Error("name a file, a folder, or `-` for standard input; see `hlocheck fix --help`");
  }
  return FixRun(arguments).Run();
}

}  // namespace

Command FixCommand() {
  return {"fix",
          "Apply the plugins' edits, in place",
          &RunFix,
          {Operand("PATH...", "Files, folders, or - for standard input")},
          {{"diff", "", "", "Print a diff and write nothing; exit with 1 if there is one"},
           {"output", "o", "FILE", "Write here instead; - is standard output", {}, "", "diff"}},
          ReportFormats()};
}

}  // namespace hlocheck
