#include "core/support/error.h"
#include "host/cli/commands/commands.h"
#include "host/cli/output.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/exit_status.h"
#include "host/tools/diff/comparison_report.h"

namespace hlocheck {
namespace {

int RunDiff(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  if (paths.size() != 2) throw Error("name two files; see `hlocheck diff --help`");
  EngineOptions options = arguments.engine();
  options.profile.select = {"cost"};
  Engine engine(std::move(options));
  const Plan& plan = engine.PlanFor(paths[1]);
  const CrashScene scene(paths[1]);
  const Modules before = ReadModules(Input::FromPath(paths[0]), paths[0]);
  const Modules after = ReadModules(Input::FromPath(paths[1]), paths[1]);
  const diff::Comparison comparison = diff::Compare(before, after, plan);
  Print(diff::ComparisonReport(comparison, arguments.Value("format", "text"),
                               arguments.Has("verbose")));
  if (!comparison.is_same()) return kExitFindings;
  return comparison.elided_constants == 0 ? kExitClean : kExitTrouble;
}

}  // namespace

Command DiffCommand() {
  return {"diff",   "Compare two programs, whatever their names and order",
          &RunDiff, {Operand("BEFORE", "A module"), Operand("AFTER", "Another, of the same IR")},
          {},       {"text", "json", "markdown"}};
}

}  // namespace hlocheck
