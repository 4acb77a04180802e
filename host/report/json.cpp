#include "host/report/reporter.h"
#include "host/support/json_writer.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr int kJsonReportVersion = 1;

class JsonReporter : public Reporter {
 public:
  JsonReporter() {
    json_.BeginObject().Field("version", kJsonReportVersion).Key("files").BeginArray();
  }

  std::string File(const FileReport& report) override {
    json_.BeginObject().Field("path", report.path).FieldOrNull("format", report.format);
    json_.Field("ops", report.ops).FieldOrNull("failure", report.failure);
    json_.Key("findings").BeginArray();
    for (const ReportedFinding& finding : report.findings) Write(finding);
    return json_.EndArray().EndObject().Take();
  }

  std::string End(const Totals& /*totals*/) override {
    return json_.EndArray().EndObject().Take() + '\n';
  }

 private:
  void Write(const Spot& spot) {
    json_.FieldOrNull("line", spot.line).FieldOrNull("column", spot.column);
  }

  void Write(const ReportedFinding& finding) {
    json_.BeginObject().Field("rule", finding.rule->id);
    json_.Field("severity", SeverityName(finding.severity)).Field("message", finding.message);
    Write(finding.spot);
    json_.FieldOrNull("op", finding.op).FieldOrNull("computation", finding.computation);
    json_.FieldOrNull("help", finding.help).Field("fixable", finding.is_fixable);
    json_.Key("notes").BeginArray();
    for (const ReportedNote& note : finding.notes) {
      json_.BeginObject().Field("message", note.message);
      Write(note.spot);
      json_.EndObject();
    }
    json_.EndArray().Key("origin").BeginArray();
    for (const Frame& frame : finding.origin) {
      json_.BeginObject().Field("file", frame.file).FieldOrNull("line", frame.line);
      json_.FieldOrNull("function", frame.function).EndObject();
    }
    json_.EndArray().EndObject();
  }

  JsonWriter json_;
};

}  // namespace

std::unique_ptr<Reporter> MakeJsonReporter() { return std::make_unique<JsonReporter>(); }

}  // namespace hlocheck
