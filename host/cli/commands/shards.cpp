#include <cstdio>
#include <functional>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/check_file.h"
#include "host/cli/commands/commands.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/report/wording.h"
#include "host/tools/shards/shard_output.h"

namespace hlocheck {
namespace {

// Whether a finding means that the list may be wrong.
bool CastsDoubtOnShards(const Finding& finding) {
  const std::string_view id = finding.rule->id;
  return finding.severity == Severity::kError &&
         (id.starts_with("syntax.") || id.starts_with("limit.") || id.starts_with("sharding."));
}

// The user's profile decides what is an error, but cannot turn the list off or change it.
EngineOptions OnlyShardsPlugin(const Arguments& arguments) {
  const unsigned top = arguments.Number("top", 0U, 1U, UINT32_MAX);
  return {.plugins = {.bundled_folder = arguments.engine().plugins.bundled_folder},
          .profile = {.isolated = true,
                      .assignments = {Format("plugins.shards.top={}", top)},
                      .select = {"shards"}}};
}

int RunShards(const Arguments& arguments) {
  if (arguments.operands.size() != 1) {
    throw Error("`hlocheck shards` takes one file, or `-` for standard input");
  }
  const std::string format = arguments.Value("format");
  const std::string& path = arguments.operands.front();
  Engine engine(arguments.engine());
  Engine lister(OnlyShardsPlugin(arguments));
  const Plan& listing = lister.PlanFor(path);
  FileReport report =
      CheckFile({path}, engine.PlanFor(path), [&](const Module& module, const Plan& plan) {
        CheckResult listed = RunPlugins(module, listing);
        if (!listed.failure.empty()) return listed;
        CheckResult result = RunPlugins(module, plan);
        std::erase_if(result.findings, std::not_fn(CastsDoubtOnShards));
        result.tables = std::move(listed.tables);
        return result;
      });
  if (!report.failure.empty()) throw Error(report.failure);
  FileReport lists{.path = path, .format = report.format, .modules = report.modules};
  const bool lacks_entry = std::erase_if(lists.modules, [](const ReportedModule& module) {
                             return module.tables.empty();
                           }) != 0;
  if (!lists.modules.empty()) Print(format == "json" ? ShardsJson(lists) : ShardsText(lists));
  if (report.findings.empty()) {
    if (!lacks_entry) return kExitClean;
    throw Error(Format("{} has no entry: no function `main`, and not exactly one that is public",
                       ShownPath(path)));
  }

  for (ReportedModule& module : report.modules) module.tables.clear();
  Totals totals;
  totals.Add(report);
  ReportOptions options = arguments.report();
  options.format = "text";
  Abridge(report, options);
  FlushOutput();
  std::fputs(MakeReporter(options)->File(report).c_str(), stderr);
  return lacks_entry ? kExitFindings : ExitStatus(totals);
}

}  // namespace

Command ShardsCommand() {
  return {"shards",
          "Show what each device holds of each parameter and result",
          &RunShards,
          {Operand("PATH", "One file, or - for standard input")},
          {{"top", "", "N", "List only the N largest parameters and results"}},
          {"text", "json"}};
}

}  // namespace hlocheck
