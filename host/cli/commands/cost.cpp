#include <algorithm>
#include <cstdio>
#include <functional>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/check_file.h"
#include "host/cli/commands/commands.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/report/wording.h"
#include "host/tools/cost/cost_output.h"

namespace hlocheck {
namespace {

EngineOptions WithCostPlugin(const Arguments& arguments, bool is_page) {
  EngineOptions options = arguments.engine();
  std::vector<std::string>& assignments = options.profile.assignments;
  if (is_page) assignments.insert(assignments.begin(), "plugins.cost.top=40");
  if (is_page) assignments.emplace_back("plugins.cost.charts=true");
  assignments.emplace_back("plugins.cost.enabled=true");
  if (arguments.Has("by"))
    assignments.push_back(Format("plugins.cost.by=\"{}\"", arguments.Value("by")));
  if (arguments.Has("top"))
    assignments.push_back(
        Format("plugins.cost.top={}", arguments.Number("top", 0U, 0U, UINT32_MAX)));
  if (!options.profile.select.empty()) options.profile.select.emplace_back("cost");
  return options;
}

// Whether a finding means that the figures may be wrong.
bool CastsDoubtOnCost(const ReportedFinding& finding) {
  const std::string_view id = finding.rule->id;
  return finding.severity == Severity::kError &&
         (id.starts_with("syntax.") || id.starts_with("limit.") || id.starts_with("structure.") ||
          id.starts_with("shape.") || id.starts_with("sharding."));
}

int RefuseCost(FileReport report, const Arguments& arguments) {
  std::erase_if(report.findings, std::not_fn(CastsDoubtOnCost));
  for (ReportedModule& module : report.modules) module.tables.clear();
  ReportOptions options = arguments.report();
  options.format = "text";
  Abridge(report, options);
  std::fputs(MakeReporter(options)->File(report).c_str(), stderr);
  std::fputs("hlocheck: a module with errors has no cost\n", stderr);
  return kExitFindings;
}

int RunCost(const Arguments& arguments) {
  if (arguments.operands.size() != 1) {
    throw Error("`hlocheck cost` takes one file, or `-` for standard input");
  }
  const std::string format = arguments.Value("format", "text");
  const std::string& path = arguments.operands.front();
  Engine engine(WithCostPlugin(arguments, format == "html"));
  const Plan& plan = engine.PlanFor(path);
  if (plan.FindRule("cost.incomplete").severity == Severity::kOff)
    throw Error("the rule `cost.incomplete` is off, and with it the plugin that counts");

  FileReport report = CheckFile({path}, plan, [&](const Module& module, const Plan&) {
    CheckResult result = RunPlugins(module, plan);
    std::erase_if(result.tables, [](const Table& table) { return table.plugin != "cost"; });
    // The tables name what is not counted, and only the page shows other findings.
    std::erase_if(result.findings, [&](const Finding& finding) {
      return finding.severity < (format == "html" ? Severity::kWarning : Severity::kError);
    });
    return result;
  });
  if (!report.failure.empty()) throw Error(report.failure);
  if (std::ranges::any_of(report.findings, CastsDoubtOnCost))
    return RefuseCost(std::move(report), arguments);
  const auto has_figures = [](const ReportedModule& module) { return !module.tables.empty(); };
  if (report.modules.empty() || !std::ranges::all_of(report.modules, has_figures)) {
    throw Error(Format("{} has no entry to count from, or an op that could not be checked",
                       ShownPath(path)));
  }
  if (format == "html") {
    Print(CostPage(report));
  } else {
    Print(format == "json" ? CostJson(report) : CostText(report));
  }
  return kExitClean;
}

}  // namespace

Command CostCommand() {
  return {"cost",
          "Count FLOPs, collectives and peak memory",
          &RunCost,
          {Operand("PATH", "One file, or - for standard input")},
          {{"by", "", "{line,scope,op}", "What to group the lists by (default: line)"},
           {"top", "", "N", "The most rows of a list, or 0 for all (default: 10)"}},
          {"text", "json", "html"}};
}

}  // namespace hlocheck
