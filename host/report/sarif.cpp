// SARIF 2.1.0. The results come first, so that they are written as they are found.
#include <map>
#include <utility>

#include "core/support/format.h"
#include "host/report/baseline_entry.h"
#include "host/report/reporter.h"
#include "host/report/wording.h"
#include "host/support/escape.h"
#include "host/support/hash.h"
#include "host/support/json_writer.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::string UriOf(std::string_view path) {
  if (path == "-") return "stdin";
  return (path.starts_with('/') ? "file://" : "") + UriEncoded(PlainPath(path));
}

class SarifReporter : public Reporter {
 public:
  SarifReporter() {
    json_.BeginObject().Field("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_.Field("version", "2.1.0").Key("runs").BeginArray().BeginObject();
    json_.Field("columnKind", "unicodeCodePoints").Key("results").BeginArray();
  }

  std::string File(const FileReport& report) override {
    const std::string uri = UriOf(report.path);
    alike_.clear();
    for (const ReportedFinding& finding : report.findings) WriteResult(uri, finding);
    if (!report.failure.empty()) notices_.emplace_back("error", report.failure);
    if (report.omitted != 0) {
      notices_.emplace_back("note", Format("{}: {}", report.path, OmittedText(report.omitted)));
    }
    return json_.Take();
  }

  std::string End(const Totals& totals) override {
    json_.EndArray();
    WriteTool();
    json_.Key("invocations").BeginArray().BeginObject();
    json_.Field("executionSuccessful", totals.failures == 0);
    json_.Key("toolExecutionNotifications").BeginArray();
    for (const auto& [level, text] : notices_) {
      json_.BeginObject().Field("level", level);
      WriteText("message", text);
      json_.EndObject();
    }
    json_.EndArray().EndObject().EndArray();
    return json_.EndObject().EndArray().EndObject().Take() + '\n';
  }

 private:
  void WriteText(std::string_view key, std::string_view text) {
    // A single brace would start a placeholder.
    const std::string escaped = Replaced(Replaced(text, "{", "{{"), "}", "}}");
    json_.Key(key).BeginObject().Field("text", escaped).EndObject();
  }

  void WritePhysicalLocation(std::string_view uri, const Spot& spot) {
    json_.Key("physicalLocation").BeginObject();
    json_.Key("artifactLocation").BeginObject().Field("uri", uri).EndObject();
    // Code scanning needs a line, even of a binary file.
    json_.Key("region").BeginObject().Field("startLine", std::max(spot.line, 1U));
    if (spot.line != 0) {
      json_.Field("startColumn", spot.character);
      json_.Field("endColumn", spot.character + CountCharacters(spot.marked));
    }
    json_.EndObject();
    json_.EndObject();
  }

  void WriteResult(std::string_view uri, const ReportedFinding& finding) {
    rules_.emplace(finding.rule->id, finding.rule);
    json_.BeginObject().Field("ruleId", finding.rule->id);
    json_.Field("level", SeverityName(finding.severity));
    std::string message = Printable(HeadlineText(finding));
    if (!finding.origin.empty()) message += '\n' + Printable(OriginText(finding.origin));
    if (!finding.help.empty()) message += "\nhelp: " + Printable(finding.help);
    if (const std::string again = RecurrenceText(finding); !again.empty()) {
      message += '\n' + Printable(again);
    }
    WriteText("message", message);
    const uint64_t hash = StableHash(BaselineEntry::Of(finding).Key());
    json_.Key("partialFingerprints").BeginObject();
    json_.Field("hlocheck/v1", Format("{:016x}:{}", hash, ++alike_[hash])).EndObject();

    json_.Key("locations").BeginArray().BeginObject();
    WritePhysicalLocation(uri, finding.spot);
    if (!finding.op.empty()) {
      json_.Key("logicalLocations").BeginArray().BeginObject().Field("name", finding.op);
      json_.Field("fullyQualifiedName", Format("{}/{}", finding.computation, finding.op));
      json_.EndObject().EndArray();
    }
    json_.EndObject().EndArray().Key("relatedLocations").BeginArray();
    for (size_t i = 0; i < finding.notes.size(); ++i) {
      json_.BeginObject().Field("id", i + 1);
      WritePhysicalLocation(uri, finding.notes[i].spot);
      WriteText("message", Printable(finding.notes[i].message));
      json_.EndObject();
    }
    json_.EndArray().EndObject();
  }

  void WriteTool() {
    json_.Key("tool").BeginObject().Key("driver").BeginObject().Field("name", "hlocheck");
    json_.Field("version", HLOCHECK_VERSION).Key("rules").BeginArray();
    for (const auto& [id, rule] : rules_) {
      json_.BeginObject().Field("id", id);
      WriteText("shortDescription", rule->summary);
      WriteText("fullDescription", rule->explanation.empty() ? rule->summary : rule->explanation);
      WriteText("help", Format("`hlocheck rules {}` explains this rule.", id));
      json_.EndObject();
    }
    json_.EndArray().EndObject().EndObject();
  }

  JsonWriter json_;
  std::map<uint64_t, size_t> alike_;                               // In this file, by fingerprint.
  std::map<std::string_view, const Rule*> rules_;                  // Those that have a result.
  std::vector<std::pair<std::string_view, std::string>> notices_;  // Each a level and a text.
};

}  // namespace

std::unique_ptr<Reporter> MakeSarifReporter(const ReportOptions& /*options*/) {
  return std::make_unique<SarifReporter>();
}

}  // namespace hlocheck
