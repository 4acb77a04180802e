#include "host/tools/cost/cost_output.h"

#include "core/support/format.h"
#include "host/report/tables.h"

namespace hlocheck {

std::string CostText(const FileReport& report) {
  std::string text;
  for (const ReportedModule& module : report.modules) {
    if (report.modules.size() > 1) text += Format("module `{}`\n\n", Printable(module.name));
    text += TablesText(module.tables);
  }
  if (text.ends_with("\n\n")) text.pop_back();
  return text;
}

std::string CostJson(const FileReport& report) {
  return ModulesJson(report, [](const ReportedModule& module, JsonWriter& json) {
    WriteTables(module.tables, "cost", json.FieldOrNull("module", module.name));
  });
}

}  // namespace hlocheck
