#include "host/report/file_report.h"

#include <algorithm>
#include <utility>

#include "core/ir/locate.h"
#include "host/support/exit_status.h"

namespace hlocheck {
namespace {

// How many bytes of a long line are shown around a spot.
constexpr size_t kShownWidth = 110;
constexpr size_t kLongestMark = 60;
constexpr size_t kLeastAfter = 25;

// Moves a cut back to the start of the UTF-8 character that it would split.
size_t CutAt(std::string_view line, size_t at) {
  at = std::min(at, line.size());
  for (int step = 0; step < 3 && at > 0 && at < line.size() && (line[at] & 0xc0) == 0x80; ++step) {
    --at;
  }
  return at;
}

Spot SpotOf(const std::optional<LineIndex>& lines, Span span) {
  if (!lines) return {};
  const auto [number, column] = lines->Find(span.begin);
  const std::string_view line = lines->Line(number);
  const size_t begin = std::min<size_t>(column - 1, line.size());
  const size_t end =
      std::max(begin, CutAt(line, begin + std::min<size_t>(span.size(), kLongestMark)));
  const size_t wanted_end = std::min(line.size(), end + kLeastAfter);
  const size_t first = wanted_end > kShownWidth ? CutAt(line, wanted_end - kShownWidth) : 0;
  const size_t last = std::max(end, CutAt(line, first + kShownWidth));
  return {number, column,
          std::string(first > 0 ? "..." : "").append(line.substr(first, begin - first)),
          std::string(line.substr(begin, end - begin)),
          std::string(line.substr(end, last - end)).append(last < line.size() ? "..." : "")};
}

ReportedFinding DescribeFinding(const Module& module, const std::optional<LineIndex>& lines,
                                Finding& finding) {
  ReportedFinding reported{finding.rule, finding.severity, SpotOf(lines, finding.span)};
  if (finding.op != kNone) {
    reported.op = module.OpName(finding.op);
    reported.origin = module.details->Origin(module, finding.op);
  }
  if (finding.computation != kNone)
    reported.computation = module.EnclosingName(finding.computation);
  reported.message = std::move(finding.message);
  reported.help = std::move(finding.help);
  for (Note& note : finding.notes) {
    reported.notes.push_back({SpotOf(lines, note.span), std::move(note.message)});
  }
  reported.is_fixable = module.is_text && !finding.edits.empty();
  return reported;
}

}  // namespace

FileReport DescribeVerdict(std::string path, const Module& module, Verdict verdict,
                           const Plan& plan) {
  FileReport report{.path = std::move(path),
                    .format = module.dialect == Dialect::kHlo ? "hlo" : "stablehlo",
                    .ops = module.ops.size(),
                    .fail_on = plan.fail_on,
                    .failure = std::move(verdict.failure)};
  std::optional<LineIndex> lines;
  if (module.is_text && !verdict.findings.empty()) lines.emplace(module.input.bytes());
  report.findings.reserve(verdict.findings.size());
  for (Finding& finding : verdict.findings) {
    report.findings.push_back(DescribeFinding(module, lines, finding));
  }
  return report;
}

void Totals::Add(const FileReport& report) {
  ++(report.failure.empty() ? files : failures);
  ops += report.ops;
  for (const ReportedFinding& finding : report.findings) {
    ++(finding.severity == Severity::kError     ? errors
       : finding.severity == Severity::kWarning ? warnings
                                                : notes);
    if (finding.is_fixable) ++fixable;
    if (report.fail_on && finding.severity >= *report.fail_on) ++failing_findings;
  }
}

int Totals::ExitStatus() const {
  return failures != 0 ? kExitTrouble : failing_findings != 0 ? kExitFindings : kExitClean;
}

}  // namespace hlocheck
