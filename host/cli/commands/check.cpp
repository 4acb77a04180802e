#include <optional>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/batch.h"
#include "host/cli/commands/commands.h"
#include "host/cli/files/file_lock.h"
#include "host/cli/files/overwrite.h"
#include "host/cli/files/replace_file.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/cli/run_report.h"
#include "host/tools/baseline/baseline.h"

namespace hlocheck {
namespace {

std::vector<std::string> PathsToCheck(const Arguments& arguments) {
  std::vector<std::string> paths = arguments.operands;
  if (arguments.Has("files-from")) {
    const std::vector<std::string> listed = ReadPathList(arguments.Value("files-from"));
    paths.insert(paths.end(), listed.begin(), listed.end());
    if (paths.empty()) ThrowNoModule(arguments.Values("files-from"));
  }
  if (paths.empty()) {
    throw Error("name a file, a folder, or `-` for standard input; see `hlocheck --help`");
  }
  return paths;
}

// The last run's report may lie in a folder that is checked, so a doubtful file is not one.
std::vector<std::string> NeededFiles(const Arguments& arguments, const InputList& inputs) {
  std::vector<std::string> paths{arguments.Value("baseline"), arguments.Value("files-from"),
                                 arguments.Value("config")};
  for (const InputFile& file : inputs.files) {
    if (!file.is_doubtful) paths.push_back(file.path);
  }
  return paths;
}

int RunCheck(const Arguments& arguments) {
  const std::vector<std::string> paths = PathsToCheck(arguments);
  const Part part = ParsePart(arguments.Value("shard", "1/1"));
  const ReportOptions options = arguments.report();
  InputList inputs = ListInputs(paths, part);
  std::optional<Baseline> baseline;
  if (arguments.Has("baseline"))
    baseline.emplace(arguments.Value("baseline"), arguments.Has("update-baseline"));
  const bool writes_file = arguments.Value("output", "-") != "-";
  if (writes_file) RefuseToOverwrite(arguments.Value("output"), NeededFiles(arguments, inputs));
  const Batch batch(std::move(inputs.files), arguments.engine(), arguments.batch());
  if (writes_file) RedirectOutput(arguments.Value("output"));

  RunReport run(options, inputs.skipped, std::move(inputs.passed_over));
  const auto consume = [&](FileReport report, const Plan& plan) {
    if (baseline && arguments.Has("update-baseline")) {
      baseline->Accept(report, plan);
    } else if (baseline) {
      baseline->Suppress(report, plan);
    }
    run.Add(std::move(report));
  };
  batch.Run(consume, [&](const Module& module, const Plan& plan) {
    CheckResult result = RunPlugins(module, plan);
    result.folds_notes = FoldsNotes(options) && !baseline;
    return result;
  });
  const Totals& totals = run.totals();
  if (totals.files + totals.failures == 0 && part.count == 1) ThrowNoModule(paths);
  run.Finish();

  if (baseline && arguments.Has("update-baseline")) {
    if (totals.failures != 0) {
      throw Error(Format("`{}` is left as it was, since not every file was checked",
                         arguments.Value("baseline")));
    }
    const FileLock lock(arguments.Value("baseline"));
    ReplaceFile(arguments.Value("baseline"), baseline->UpdatedText(paths));
  }
  return ExitStatus(totals);
}

}  // namespace

Command CheckCommand() {
  return {"check",
          "Check modules, and leave them as they are",
          &RunCheck,
          {Operand("PATH...", "Files, folders, or - for standard input")},
          {{"output", "o", "FILE", "Write the report here"},
           {"max-findings", "", "N", "List at most this many for each file; 0 lists all"},
           {"statistics", "", "", "Count the findings of each rule"},
           {"files-from", "", "FILE", "Check the paths listed here, or in -"},
           {"shard", "", "K/N", "Check only part K of N, from 1"},
           {"baseline", "", "FILE", "Leave out the findings accepted here"},
           {"update-baseline", "", "", "Accept the present findings", {}, "baseline", "shard"},
           {"isolate", "", "", "Check each file in a process of its own; no sandbox"},
           {"timeout", "", "SECONDS", "The most for one file (default: 60)", {}, "isolate"}},
          ReportFormats()};
}

}  // namespace hlocheck
