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
  JsonWriter json;
  const auto write = [&](const ReportedModule& module) {
    WriteTables(module.tables, "cost", json.FieldOrNull("module", module.name));
  };
  json.BeginObject().Field("version", 1).Field("path", report.path).Field("format", report.format);
  write(report.modules.front());
  json.Key("further_modules").BeginArray();
  for (const ReportedModule& module : std::span(report.modules).subspan(1)) {
    json.BeginObject();
    write(module);
    json.EndObject();
  }
  return json.EndArray().EndObject().Take() + "\n";
}

}  // namespace hlocheck
