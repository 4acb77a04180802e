#include <filesystem>
#include <optional>
#include <utility>

#include "core/file/recognize.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/baseline/baseline.h"
#include "host/check/batch.h"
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

// One slip on the command line must not cost a file that the run was to read.
void RefuseToOverwrite(const Arguments& arguments, const InputList& inputs) {
  const std::filesystem::path output = arguments.output;
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(output, unknown)) return;
  std::vector<InputFile> read = inputs.files;
  read.insert(read.end(),
              {{arguments.baseline}, {arguments.files_from}, {arguments.profile.config}});
  for (const InputFile& file : read) {
    if (!std::filesystem::equivalent(output, file.path, unknown)) continue;
    // The last run's report may lie in the folder.
    if (file.is_doubtful && !MayHoldModule(file.path)) continue;
    throw Error(Format("--output would overwrite `{}`, which this run reads", file.path));
  }
}

}  // namespace

int RunCheck(const Arguments& arguments) {
  const std::vector<std::string> paths = PathsToCheck(arguments);
  InputList inputs = ListInputs(paths, arguments.shard);
  std::optional<Baseline> baseline;
  if (!arguments.baseline.empty()) baseline.emplace(arguments.baseline, arguments.update_baseline);
  const bool writes_file = !arguments.output.empty() && arguments.output != "-";
  if (writes_file) RefuseToOverwrite(arguments, inputs);
  const Batch batch(std::move(inputs.files), arguments);
  if (writes_file) RedirectOutput(arguments.output);

  RunReport run(arguments.report, inputs.skipped);
  batch.Run([&](FileReport report, const Plan& plan) {
    if (baseline && arguments.update_baseline) {
      baseline->Accept(report, plan);
    } else if (baseline) {
      baseline->Suppress(report, plan);
    }
    run.Add(std::move(report));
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
