#include <algorithm>
#include <map>
#include <utility>

#include "core/support/format.h"
#include "host/report/reporter.h"
#include "host/support/escape.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kFaint = "2";
constexpr std::string_view kGreen = "1;32";
constexpr size_t kMostFramesShown = 4;

std::string_view SeverityColor(Severity severity) {
  return severity == Severity::kError ? "1;31" : severity == Severity::kWarning ? "1;33" : "1;36";
}

std::string SourceText(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  return Printable(text);
}

size_t CountCharacters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string OriginText(std::span<const Frame> frames) {
  std::vector<std::string> places;
  for (const Frame& frame : frames.first(std::min(frames.size(), kMostFramesShown))) {
    places.push_back(frame.line > 0 ? Format("{}:{}", frame.file, frame.line) : frame.file);
  }
  return "from " + Join(places, ", called from ") + (frames.size() > places.size() ? ", ..." : "");
}

class TextReporter : public Reporter {
 public:
  explicit TextReporter(ReportOptions options) : options_(std::move(options)) {}

  std::string File(const FileReport& report) override {
    const std::string path = Printable(report.path == "-" ? "<stdin>" : report.path);
    const bool shows_notes = options_.verbosity > 0 || report.fail_on == Severity::kNote;
    std::string text;
    std::map<std::string_view, size_t> folded;
    for (const ReportedFinding& finding : report.findings) {
      if (finding.severity == Severity::kNote && !shows_notes) {
        ++folded[finding.rule->id];
      } else {
        text += Describe(path, finding);
      }
    }
    return folded.empty() || options_.verbosity < 0 ? text : text + FoldedNotes(path, folded);
  }

  std::string End(const Totals& totals) override {
    if (options_.verbosity < 0) return {};
    std::vector<std::string> counts;
    const auto add = [&](size_t count, Severity severity) {
      if (count == 0) return;
      counts.push_back(Paint(SeverityColor(severity), Counted(count, SeverityName(severity))));
    };
    add(totals.errors, Severity::kError);
    add(totals.warnings, Severity::kWarning);
    add(totals.notes, Severity::kNote);
    std::string text =
        Format("{} in {} ({})", counts.empty() ? Paint(kGreen, "no findings") : Join(counts, ", "),
               Counted(totals.files, "file"), Counted(totals.ops, "op"));
    if (totals.fixable != 0) text += Format("; `hlocheck fix` can mend {}", totals.fixable);
    if (totals.failures != 0) {
      const std::string failed = Counted(totals.failures, "file") + " could not be checked";
      text =
          (totals.files == 0 ? "" : text + "; ") + Paint(SeverityColor(Severity::kError), failed);
    }
    return text + '\n';
  }

 private:
  std::string Paint(std::string_view color, std::string_view text) const {
    return options_.color ? Format("\x1b[{}m{}\x1b[0m", color, text) : std::string(text);
  }

  std::string Heading(std::string_view path, const Spot& spot, Severity severity) const {
    const std::string place =
        spot.line != 0 ? Format("{}:{}:{}:", path, spot.line, spot.column) : Format("{}:", path);
    return Format("{} {}", Paint(kBold, place),
                  Paint(SeverityColor(severity), Format("{}:", SeverityName(severity))));
  }

  std::string Excerpt(const Spot& spot, Severity severity) const {
    if (spot.before.empty() && spot.marked.empty() && spot.after.empty()) return {};
    const std::string before = SourceText(spot.before);
    const std::string marked = SourceText(spot.marked);
    const std::string gutter = Format("{:>6} |", spot.line);
    const std::string carets(std::max<size_t>(1, CountCharacters(marked)), '^');
    return Format("{} {}{}{}\n{} {}{}\n", Paint(kFaint, gutter), before, marked,
                  SourceText(spot.after), Paint(kFaint, Format("{:>{}}", "|", gutter.size())),
                  std::string(CountCharacters(before), ' '),
                  Paint(SeverityColor(severity), carets));
  }

  std::string Describe(std::string_view path, const ReportedFinding& finding) const {
    std::string text = Format("{} {} {}\n", Heading(path, finding.spot, finding.severity),
                              Paint(kBold, Printable(finding.message)),
                              Paint(kFaint, Format("[{}]", finding.rule->id)));
    text += Excerpt(finding.spot, finding.severity);
    if (!finding.origin.empty()) text += Format("  {}\n", Printable(OriginText(finding.origin)));
    for (const ReportedNote& note : finding.notes) {
      text += Format("{} {}\n", Heading(path, note.spot, Severity::kNote), Printable(note.message));
      text += Excerpt(note.spot, Severity::kNote);
    }
    if (!finding.help.empty()) {
      text += Format("{} {}\n", Paint(kGreen, "help:"), Printable(finding.help));
    }
    return text + '\n';
  }

  std::string FoldedNotes(std::string_view path,
                          const std::map<std::string_view, size_t>& folded) const {
    std::vector<std::string> counts;
    counts.reserve(folded.size());
    for (const auto& [rule, count] : folded) counts.push_back(Format("{} of {}", count, rule));
    return Format("{} {} {}\n", Heading(path, {}, Severity::kNote), Join(counts, ", "),
                  Paint(kFaint, "(-v lists them)"));
  }

  ReportOptions options_;
};

}  // namespace

std::unique_ptr<Reporter> MakeTextReporter(const ReportOptions& options) {
  return std::make_unique<TextReporter>(options);
}

}  // namespace hlocheck
