// The reports that are a line or a paragraph for each finding: text, concise and github.
#include "core/support/format.h"
#include "host/report/reporter.h"
#include "host/report/tables.h"
#include "host/report/terminal.h"
#include "host/report/wording.h"
#include "host/support/escape.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

class TextReporter : public Reporter {
 public:
  explicit TextReporter(const ReportOptions& options, bool has_table = false)
      : terminal_(options),
        is_quiet_(options.verbosity < 0),
        is_verbose_(options.verbosity > 0),
        has_table_(has_table),
        shows_tables_(options.format == "text" && !is_quiet_) {}

  std::string File(const FileReport& report) override {
    std::string text;
    if (!report.artifact_version.empty() && !is_quiet_) {
      text = terminal_.FileNote(
          report.path, "a portable artifact of StableHLO " + Printable(report.artifact_version));
    }
    if (is_verbose_) text += InferredText(report);
    std::vector<const ReportedFinding*> tallies;
    for (const ReportedFinding& finding : report.findings) {
      if (has_table_ && finding.occurrences != 0) {
        tallies.push_back(&finding);
      } else {
        text += Describe(report.path, finding);
      }
    }
    for (const ReportedModule& module : report.modules) {
      if (shows_tables_) text += TablesText(module.tables);
    }
    return text + terminal_.Tallies(report.path, tallies) + terminal_.LeftOut(report);
  }

  std::string End(const Totals& totals) override { return terminal_.Summary(totals); }

 protected:
  virtual std::string Describe(std::string_view path, const ReportedFinding& finding) const {
    return terminal_.Headline(path, finding) + terminal_.Details(path, finding) +
           terminal_.Remark(RecurrenceText(finding)) + '\n';
  }

  TerminalText terminal_;
  bool is_quiet_;
  bool is_verbose_;
  bool has_table_;
  bool shows_tables_;

 private:
  std::string InferredText(const FileReport& report) const {
    std::string text;
    for (const ReportedModule& module : report.modules) {
      const std::string whose =
          report.modules.size() > 1 ? Format(" for `{}`", Printable(module.name)) : "";
      for (size_t i = 0; i < kTargetKeys.size(); ++i) {
        const auto& [value, reason] = module.target[i];
        if (!value || reason.empty()) continue;
        text += terminal_.FileNote(report.path, Format("inferred `target.{} = true`{}: {}",
                                                       kTargetKeys[i], whose, reason));
      }
    }
    return text;
  }
};

class ConciseReporter : public TextReporter {
 public:
  using TextReporter::TextReporter;

 private:
  std::string Describe(std::string_view path, const ReportedFinding& finding) const override {
    return terminal_.Headline(path, finding, RecurrenceText(finding));
  }
};

// Writes the workflow commands of GitHub Actions.
class GithubReporter : public TextReporter {
 public:
  using TextReporter::TextReporter;

  std::string File(const FileReport& report) override {
    if (report.failure.empty()) return TextReporter::File(report);
    return Format("::error title=hlocheck::{}\n", Data(report.failure)) +
           TextReporter::File(report);
  }

 private:
  static std::string Data(std::string_view text) { return PercentEncoded(Printable(text), "%"); }
  static std::string Property(std::string_view text) {
    return PercentEncoded(Printable(text), "%:,");
  }

  std::string Describe(std::string_view path, const ReportedFinding& finding) const override {
    const Spot& spot = finding.spot;
    std::string properties = "title=" + Property(finding.rule->id);
    if (path != "-") {
      // GitHub knows a file only by its plain path from the repository's root.
      properties += ",file=" + Property(PlainPath(path));
      if (spot.line != 0) {
        properties += Format(",line={},col={},endColumn={}", spot.line, spot.character,
                             spot.character + CountCharacters(spot.marked));
      }
    }
    // The log shows only the message, so it has the place too.
    std::string message = Data(Format("{}: {}", PlaceText(path, spot), HeadlineText(finding)));
    for (const std::string& line : DetailLines(path, finding)) message += "%0A" + Data(line);
    return Format("::{} {}::{}\n",
                  finding.severity == Severity::kNote ? "notice" : SeverityName(finding.severity),
                  properties, message);
  }
};

}  // namespace

std::unique_ptr<Reporter> MakeTextReporter(const ReportOptions& options) {
  return std::make_unique<TextReporter>(options, /*has_table=*/options.verbosity <= 0);
}

std::unique_ptr<Reporter> MakeConciseReporter(const ReportOptions& options) {
  return std::make_unique<ConciseReporter>(options);
}

std::unique_ptr<Reporter> MakeGithubReporter(const ReportOptions& options) {
  return std::make_unique<GithubReporter>(options);
}

}  // namespace hlocheck
