#include "host/report/terminal.h"

#include <algorithm>

#include "core/ir/origin.h"
#include "core/support/format.h"
#include "host/report/wording.h"
#include "host/support/escape.h"
#include "host/support/table.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kFaint = "2";
constexpr std::string_view kGreen = "1;32";

std::string_view SeverityColor(Severity severity) {
  return severity == Severity::kError ? "1;31" : severity == Severity::kWarning ? "1;33" : "1;36";
}

// A binary module that is no file, as Python hands one over, has no place but the user's line.
std::string PythonPlace(std::string_view path, const Spot& spot, std::span<const Frame> origin) {
  if (spot.line != 0 || !path.starts_with('<') || origin.empty()) return {};
  return Format("{}:{}", UsersFrame(origin)->file, UsersFrame(origin)->line);
}

std::string SourceText(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  return Printable(text);
}

}  // namespace

std::string TerminalText::Paint(std::string_view color, std::string_view text) const {
  return color_ ? Format("\x1b[{}m{}\x1b[0m", color, text) : std::string(text);
}

std::string TerminalText::Bold(std::string_view text) const {
  return Paint(kBold, Printable(text));
}

std::string TerminalText::Heading(std::string_view path, const Spot& spot,
                                  Severity severity) const {
  return Format("{} {}", Bold(PlaceText(path, spot) + ':'),
                Paint(SeverityColor(severity), Format("{}:", SeverityName(severity))));
}

std::string TerminalText::Excerpt(const Spot& spot, Severity severity) const {
  if (spot.before.empty() && spot.marked.empty() && spot.after.empty()) return {};
  const std::string before = SourceText(spot.before);
  const std::string marked = SourceText(spot.marked);
  const std::string gutter = Format("{:>6} |", spot.line);
  const std::string carets(std::max<size_t>(1, CountCharacters(marked)), '^');
  return Format("{} {}{}{}\n{} {}{}\n", Paint(kFaint, gutter), before, marked,
                SourceText(spot.after), Paint(kFaint, Format("{:>{}}", "|", gutter.size())),
                std::string(CountCharacters(before), ' '), Paint(SeverityColor(severity), carets));
}

std::string TerminalText::Headline(std::string_view path, const ReportedFinding& finding,
                                   std::string_view remark) const {
  const std::string place = PythonPlace(path, finding.spot, finding.origin);
  return Format("{} {} {}{}\n",
                Heading(place.empty() ? path : place, finding.spot, finding.severity),
                Bold(place.empty() ? HeadlineText(finding) : finding.message),
                Paint(kFaint, Format("[{}]", finding.rule->id)),
                remark.empty() ? "" : Format(" ({})", Printable(remark)));
}

std::string TerminalText::Origin(std::span<const Frame> origin, size_t most_frames,
                                 bool is_in_heading) const {
  const bool is_repeat =
      is_in_heading && OriginText(origin, most_frames).find(", called") == std::string::npos;
  const std::string_view line = origin.empty() ? "" : sources_.Find(*UsersFrame(origin));
  return Remark(is_repeat ? "" : OriginText(origin, most_frames)) +
         Remark(line.empty() ? "" : Format("  {}", line));
}

std::string TerminalText::Details(std::string_view path, const ReportedFinding& finding) const {
  std::string text =
      Excerpt(finding.spot, finding.severity) +
      Origin(finding.origin, 4, !PythonPlace(path, finding.spot, finding.origin).empty());
  for (const ReportedNote& note : finding.notes) {
    const std::string place = PythonPlace(path, note.spot, note.origin);
    text += Format("{} {}\n", Heading(place.empty() ? path : place, note.spot, Severity::kNote),
                   Printable(note.message));
    text += Excerpt(note.spot, Severity::kNote);
    const bool is_elsewhere = OriginText(note.origin, 1) != OriginText(finding.origin, 1);
    if (is_elsewhere) text += Origin(note.origin, 1, !place.empty());
  }
  if (!finding.help.empty()) {
    text += Format("{} {}\n", Paint(kGreen, "help:"), Printable(finding.help));
  }
  return text;
}

std::string TerminalText::Tallies(std::string_view path,
                                  std::span<const ReportedFinding* const> findings) const {
  if (findings.empty()) return {};
  std::vector<TableRow> rows{{"  count", "severity", "finding", "rule", "first at"}};
  for (const ReportedFinding* finding : findings) {
    const Spot& spot = finding->spot;
    std::vector<std::string> first{spot.line != 0 ? Format("line {}", spot.line)
                                                  : OpAndComputationText(*finding)};
    if (!finding->origin.empty()) first.push_back(OriginText(finding->origin, 1));
    if (std::string again = RecurrenceText(*finding); !again.empty()) first.push_back(again);
    rows.push_back({Format("{:>7}", finding->occurrences),
                    std::string(SeverityName(finding->severity)), finding->message,
                    std::string(finding->rule->id), Join(first, ", ")});
  }
  return Format("{}\n{}\n", Bold(ShownPath(path) + ':'), TableText(std::move(rows)));
}

std::string TerminalText::Remark(std::string_view text) const {
  return text.empty() ? "" : Format("  {}\n", Printable(text));
}

std::string TerminalText::FileNote(std::string_view path, std::string_view printable) const {
  return Format("{} {}\n", Heading(path, {}, Severity::kNote), printable);
}

std::string TerminalText::LeftOut(const FileReport& report) const {
  std::string text = report.omitted != 0 ? FileNote(report.path, OmittedText(report.omitted)) : "";
  if (report.folded_notes.empty() || is_quiet_) return text;
  std::vector<std::string> counts;
  counts.reserve(report.folded_notes.size());
  for (const auto& [rule, count] : report.folded_notes) {
    counts.push_back(Format("{} of {}", count, rule));
  }
  const std::string hint =
      how_to_list_notes_.empty() ? "" : ' ' + Paint(kFaint, Format("({})", how_to_list_notes_));
  return text + FileNote(report.path, Join(counts, ", ") + hint);
}

std::string TerminalText::Summary(const Totals& totals) const {
  if (is_quiet_) return {};
  std::vector<std::string> counts;
  const auto count = [&](size_t number, Severity severity) {
    if (number == 0) return;
    counts.push_back(Paint(SeverityColor(severity), Counted(number, SeverityName(severity))));
  };
  count(totals.errors, Severity::kError);
  count(totals.warnings, Severity::kWarning);
  count(totals.notes, Severity::kNote);

  std::vector<std::string> clauses;
  if (totals.files != 0 || totals.failures == 0) {
    clauses.push_back(Format("{} in {} ({})",
                             counts.empty() ? Paint(kGreen, "no findings") : Join(counts, ", "),
                             Counted(totals.files, "file"), Counted(totals.ops, "op")));
  }
  if (!totals.unchecked.empty()) {
    size_t sum = 0;
    std::vector<std::string> by_dialect;
    for (const auto& [dialect, ops] : totals.unchecked) {
      sum += ops;
      by_dialect.push_back(Format("{} {}", ops, Printable(dialect)));
    }
    clauses.push_back(Format("{} not checked ({})", Counted(sum, "op"), Join(by_dialect, ", ")));
  }
  if (totals.repeats != 0) {
    clauses.push_back(Format("{} repeated from the dump before", totals.repeats));
  }
  if (totals.suppressed != 0) clauses.push_back(Format("{} suppressed", totals.suppressed));
  if (totals.fixable != 0) clauses.push_back(Format("`hlocheck fix` can mend {}", totals.fixable));
  if (totals.skipped != 0) clauses.push_back(Counted(totals.skipped, "other file") + " skipped");
  if (totals.failures != 0) {
    clauses.push_back(Paint(SeverityColor(Severity::kError),
                            Counted(totals.failures, "file") + " could not be checked"));
  }
  if (!totals.profiles.empty()) {
    clauses.push_back(Format("{} {}", totals.profiles.size() == 1 ? "profile" : "profiles",
                             Printable(Join(totals.profiles, ", "))));
  }
  return Join(clauses, "; ") + '\n';
}

}  // namespace hlocheck
