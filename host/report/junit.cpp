// JUnit XML: a suite for each file, and in it a failed test for each finding that fails the run.
#include <utility>

#include "core/support/format.h"
#include "host/report/reporter.h"
#include "host/report/wording.h"
#include "host/support/escape.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

class JunitReporter : public Reporter {
 public:
  std::string File(const FileReport& report) override {
    const std::string path = XmlEscaped(ShownPath(report.path));
    std::string cases;
    const auto add_case = [&](std::string_view name, std::string_view outcome) {
      cases += Format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", path,
                      XmlEscaped(name), outcome);
    };
    size_t failures = 0;
    std::string remarks;
    for (const ReportedFinding& finding : report.findings) {
      if (!report.Fails(finding)) {
        remarks += Paragraph(report.path, finding);
        continue;
      }
      // Consumers merge the tests that have one name.
      add_case(Format("{} #{}", finding.rule->id, ++failures),
               Format(R"(<failure type="{}" message="{}">{}</failure>)", finding.rule->id,
                      XmlEscaped(HeadlineText(finding)), Paragraph(report.path, finding)));
    }
    if (report.omitted != 0) remarks += OmittedText(report.omitted) + '\n';

    const size_t errors = report.failure.empty() ? 0 : 1;
    const size_t passes = failures + errors == 0 ? 1 : 0;
    if (errors != 0) {
      add_case("hlocheck", Format(R"(<error message="{}"/>)", XmlEscaped(report.failure)));
    }
    if (passes != 0) add_case("hlocheck", "");
    if (!remarks.empty()) cases += Format("    <system-out>{}</system-out>\n", remarks);
    return Format(
        "{}  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n{}  "
        "</testsuite>\n",
        std::exchange(opening_, ""), path, failures + errors + passes, failures, errors, cases);
  }

  std::string End(const Totals& /*totals*/) override {
    return Format("{}</testsuites>\n", opening_);
  }

 private:
  static std::string Paragraph(std::string_view path, const ReportedFinding& finding) {
    std::string text =
        XmlEscaped(Format("{}: {}: {} [{}]", PlaceText(path, finding.spot),
                          SeverityName(finding.severity), HeadlineText(finding), finding.rule->id));
    for (const std::string& line : DetailLines(path, finding)) text += '\n' + XmlEscaped(line);
    return text + '\n';
  }

  // Until it has been written.
  std::string_view opening_ =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hlocheck\">\n";
};

}  // namespace

std::unique_ptr<Reporter> MakeJunitReporter(const ReportOptions& /*options*/) {
  return std::make_unique<JunitReporter>();
}

}  // namespace hlocheck
