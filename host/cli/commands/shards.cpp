#include <cstdio>
#include <functional>
#include <optional>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/check_file.h"
#include "host/cli/commands/commands.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/report/wording.h"
#include "host/tools/shards/shard_list.h"

namespace hlocheck {
namespace {

// Whether a finding means that the list may be wrong.
bool CastsDoubtOnShards(const Finding& finding) {
  const std::string_view id = finding.rule->id;
  return finding.severity == Severity::kError &&
         (id.starts_with("syntax.") || id.starts_with("limit.") || id.starts_with("sharding."));
}

int RunShards(const Arguments& arguments) {
  if (arguments.operands.size() != 1) {
    throw Error("`hlocheck shards` takes one file, or `-` for standard input");
  }
  const std::string format = arguments.Value("format");
  const std::string& path = arguments.operands.front();
  Engine engine(arguments.engine());
  const unsigned top = arguments.Number("top", 0U, 1U, UINT32_MAX);
  std::vector<ShardList> lists;
  bool lacks_entry = false;
  FileReport report =
      CheckFile({path}, engine.PlanFor(path), [&](const Module& module, const Plan& plan) {
        std::optional<ShardList> list = ListShards(module);
        if (list && top != 0) KeepLargest(*list, top);
        if (list) lists.push_back(std::move(*list));
        lacks_entry |= !list;
        CheckResult result = RunPlugins(module, plan);
        std::erase_if(result.findings, std::not_fn(CastsDoubtOnShards));
        return result;
      });
  if (!report.failure.empty()) throw Error(report.failure);
  if (!lists.empty()) {
    Print(format == "json" ? ShardListsJson(lists, path, report.format) : ShardListsText(lists));
  }
  if (report.findings.empty()) {
    if (!lacks_entry) return kExitClean;
    throw Error(Format("{} has no entry: no function `main`, and not exactly one that is public",
                       ShownPath(path)));
  }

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
