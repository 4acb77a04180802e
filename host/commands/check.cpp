#include <optional>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/baseline/baseline.h"
#include "host/check/batch.h"
#include "host/check/overwrite.h"
#include "host/commands/commands.h"
#include "host/report/run_report.h"
#include "host/support/output.h"

namespace hlocheck {
namespace {

std::vector<std::string> PathsToCheck(const Arguments& arguments) {
  std::vector<std::string> paths = arguments.paths;
  if (!arguments.files_from.empty()) {
    const std::vector<std::string> listed = ReadPathList(arguments.files_from);
    paths.insert(paths.end(), listed.begin(), listed.end());
    if (paths.empty()) ThrowNoModule({&arguments.files_from, 1});
  }
  if (paths.empty()) {
    throw Error("name a file, a folder, or `-` for standard input; see `hlocheck --help`");
  }
  return paths;
}

// The last run's report may lie in a folder that is checked, so a doubtful file is not one.
std::vector<std::string> NeededFiles(const Arguments& arguments, const InputList& inputs) {
  std::vector<std::string> paths{arguments.baseline, arguments.files_from,
                                 arguments.profile.config};
  for (const InputFile& file : inputs.files) {
    if (!file.is_doubtful) paths.push_back(file.path);
  }
  return paths;
}

}  // namespace

int RunCheck(const Arguments& arguments) {
  const std::vector<std::string> paths = PathsToCheck(arguments);
  InputList inputs = ListInputs(paths, arguments.shard);
  std::optional<Baseline> baseline;
  if (!arguments.baseline.empty()) baseline.emplace(arguments.baseline, arguments.update_baseline);
  const bool writes_file = !arguments.output.empty() && arguments.output != "-";
  if (writes_file) RefuseToOverwrite(arguments.output, NeededFiles(arguments, inputs));
  const Batch batch(std::move(inputs.files), arguments.profile, arguments.batch);
  if (writes_file) RedirectOutput(arguments.output);

  RunReport run(arguments.report, inputs.skipped, std::move(inputs.passed_over));
  const auto consume = [&](FileReport report, const Plan& plan) {
    if (baseline && arguments.update_baseline) {
      baseline->Accept(report, plan);
    } else if (baseline) {
      baseline->Suppress(report, plan);
    }
    run.Add(std::move(report));
  };
  batch.Run(consume, [&](const Module& module, const Plan& plan) {
    Verdict verdict = RunPlugins(module, plan);
    verdict.folds_notes = FoldsNotes(arguments.report) && !baseline;
    return verdict;
  });
  const Totals& totals = run.totals();
  if (totals.files + totals.failures == 0 && arguments.shard.count == 1) ThrowNoModule(paths);
  run.Finish();

  if (baseline && arguments.update_baseline) {
    if (totals.failures != 0) {
      throw Error(
          Format("`{}` is left as it was, since not every file was checked", arguments.baseline));
    }
    baseline->Save(paths);
  }
  return totals.ExitStatus();
}

}  // namespace hlocheck
