#include "host/report/wording.h"

#include <algorithm>

#include "core/ir/origin.h"
#include "core/support/format.h"
#include "host/support/words.h"

namespace hlocheck {

std::string ShownPath(std::string_view path) {
  if (path == "-") return "<stdin>";
  // GitHub Actions takes a line that starts with `::` for a command.
  const size_t start = std::min(path.find_first_not_of(' '), path.size());
  return (path.substr(start).starts_with("::") ? "./" : "") + std::string(path);
}

std::string PlainPath(std::string_view path) {
  std::vector<std::string_view> names = Split(path, '/');
  std::erase_if(names, [](std::string_view name) { return name.empty() || name == "."; });
  return (path.starts_with('/') ? "/" : "") + Join(names, "/");
}

std::string PlaceText(std::string_view path, const Spot& spot) {
  return ShownPath(path) + (spot.line != 0 ? Format(":{}:{}", spot.line, spot.column) : "");
}

std::string OpAndComputationText(const ReportedFinding& finding) {
  const std::string& op = finding.op.empty() ? finding.opcode : finding.op;
  std::vector<std::string> names;
  if (!op.empty()) names.push_back(Format("`{}`", op));
  if (!finding.computation.empty()) names.push_back(Format("`{}`", finding.computation));
  return Join(names, " in ");
}

std::string HeadlineText(const ReportedFinding& finding) {
  const std::string where = finding.spot.line == 0 ? OpAndComputationText(finding) : "";
  return (where.empty() ? "" : where + ": ") + finding.message +
         (finding.occurrences > 1 ? Format(" (first of {})", finding.occurrences) : "");
}

std::string OriginText(std::span<const Frame> origin, size_t most_frames) {
  if (origin.empty()) return {};
  std::vector<Frame> shown(origin.begin(), origin.end());
  if (!std::ranges::all_of(shown, IsInLibrary)) std::erase_if(shown, IsInLibrary);
  const std::span<const Frame> frames = shown;
  std::vector<std::string> places;
  for (const Frame& frame : frames.first(std::min(frames.size(), most_frames))) {
    places.push_back(frame.line > 0 ? Format("{}:{}", frame.file, frame.line) : frame.file);
  }
  return "from " + Join(places, ", called from ") + (frames.size() > places.size() ? ", ..." : "");
}

std::string RecurrenceText(const ReportedFinding& finding) {
  if (finding.recurrence == nullptr || finding.recurrence->count == 0) return {};
  const auto& [count, path, is_over] = *finding.recurrence;
  const std::string_view name = FileName(path);
  return count == 1 ? Format("also in the next dump, {}", name)
                    : Format("also in the next {} dumps, through {}", count, name);
}

std::vector<std::string> DetailLines(std::string_view path, const ReportedFinding& finding) {
  std::vector<std::string> lines{OriginText(finding.origin)};
  for (const ReportedNote& note : finding.notes) {
    lines.push_back(Format("{}: note: {}", PlaceText(path, note.spot), note.message));
  }
  if (!finding.help.empty()) lines.push_back("help: " + finding.help);
  lines.push_back(RecurrenceText(finding));
  std::erase(lines, "");
  return lines;
}

std::string OmittedText(size_t count) {
  return Format("{} left out (--max-findings 0 lists all)", Counted(count, "more finding"));
}

}  // namespace hlocheck
