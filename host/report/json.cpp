#include "host/report/json.h"

#include "core/ir/origin.h"
#include "host/report/reporter.h"
#include "host/report/tables.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr int kJsonReportVersion = 1;

void WriteSpotFields(const Spot& spot, JsonWriter& json) {
  json.FieldOrNull("line", spot.line).FieldOrNull("column", spot.column);
}

void WriteOrigin(std::span<const Frame> origin, JsonWriter& json) {
  json.Key("origin").BeginArray();
  for (const Frame& frame : origin) {
    json.BeginObject().Field("file", frame.file).FieldOrNull("line", frame.line);
    json.FieldOrNull("function", frame.function);
    if (IsInLibrary(frame)) json.Field("library", true);
    json.EndObject();
  }
  json.EndArray();
}

void WriteModules(const FileReport& report, JsonWriter& json) {
  json.Key("modules").BeginArray();
  for (const ReportedModule& module : report.modules) {
    json.BeginObject().FieldOrNull("name", module.name).FieldOrNull("line", module.line);
    json.Field("ops", module.ops).Key("target").BeginObject();
    for (size_t i = 0; i < kTargetKeys.size(); ++i) {
      json.Key(kTargetKeys[i]).BeginObject().Field("value", module.target[i].value);
      json.FieldOrNull("inferred", module.target[i].reason).EndObject();
    }
    json.EndObject().Key("tables").BeginObject();
    for (size_t i = 0; i < module.tables.size(); ++i) {
      const std::string& plugin = module.tables[i].plugin;
      if (i != 0 && plugin == module.tables[i - 1].plugin) continue;
      WriteTables(module.tables, plugin, json.Key(plugin).BeginObject());
      json.EndObject();
    }
    json.EndObject().EndObject();
  }
  json.EndArray().Key("unchecked").BeginObject();
  for (const auto& [dialect, count] : report.unchecked) json.Field(dialect, count);
  json.EndObject();
}

class JsonReporter : public Reporter {
 public:
  JsonReporter() {
    json_.BeginObject().Field("version", kJsonReportVersion).Key("files").BeginArray();
  }

  std::string File(const FileReport& report) override {
    json_.BeginObject().Field("path", report.path).FieldOrNull("format", report.format);
    json_.Field("ops", report.ops).FieldOrNull("failure", report.failure);
    json_.FieldOrNull("artifact_version", report.artifact_version);
    json_.Field("suppressed", report.suppressed).Field("omitted", report.omitted);
    json_.Key("profiles").BeginArray();
    for (const std::string& profile : report.profiles) json_.Value(profile);
    WriteModules(report, json_.EndArray());
    json_.Key("findings").BeginArray();
    for (const ReportedFinding& finding : report.findings) {
      WriteFindingFields(finding, json_.BeginObject());
      json_.EndObject();
    }
    return json_.EndArray().EndObject().Take();
  }

  std::string End(const Totals& totals) override {
    json_.EndArray().Field("skipped", totals.skipped).Key("passed_over").BeginArray();
    for (const auto& [path, reason] : totals.passed_over) {
      json_.BeginObject().Field("path", path).Field("reason", reason).EndObject();
    }
    return json_.EndArray().EndObject().Take() + '\n';
  }

 private:
  JsonWriter json_;
};

}  // namespace

void WriteFindingFields(const ReportedFinding& finding, JsonWriter& json) {
  json.Field("rule", finding.rule->id);
  json.Field("severity", SeverityName(finding.severity)).Field("message", finding.message);
  WriteSpotFields(finding.spot, json);
  json.FieldOrNull("op", finding.op).FieldOrNull("computation", finding.computation);
  json.Field("module", finding.module);
  json.FieldOrNull("help", finding.help).Field("fixable", finding.is_fixable);
  if (finding.is_fixed) json.Field("fixed", true);
  json.FieldOrNull("occurrences", finding.occurrences).FieldOrNull("magnitude", finding.magnitude);
  json.Key("notes").BeginArray();
  for (const ReportedNote& note : finding.notes) {
    WriteSpotFields(note.spot, json.BeginObject().Field("message", note.message));
    WriteOrigin(note.origin, json);
    json.EndObject();
  }
  WriteOrigin(finding.origin, json.EndArray());
}

std::unique_ptr<Reporter> MakeJsonReporter(const ReportOptions& /*options*/) {
  return std::make_unique<JsonReporter>();
}

}  // namespace hlocheck
