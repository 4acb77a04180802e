// Findings and totals as a terminal shows them: made printable, and in colour if that is wanted.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "host/report/reporter.h"
#include "host/report/source_lines.h"

namespace hlocheck {

// Each function but Bold gives whole lines, or nothing.
class TerminalText {
 public:
  explicit TerminalText(const ReportOptions& options)
      : color_(options.color),
        is_quiet_(options.verbosity < 0),
        how_to_list_notes_(options.how_to_list_notes),
        sources_(options.quotes_any_source) {}

  std::string Bold(std::string_view text) const;

  // Place, severity, message and rule, and then `remark` if there is one.
  std::string Headline(std::string_view path, const ReportedFinding& finding,
                       std::string_view remark = {}) const;
  // The source line, the origin, the notes and the help.
  std::string Details(std::string_view path, const ReportedFinding& finding) const;
  // A row for each of the findings that sum up like cases.
  std::string Tallies(std::string_view path,
                      std::span<const ReportedFinding* const> findings) const;
  std::string Remark(std::string_view text) const;
  // A line about a file as a whole.
  std::string FileNote(std::string_view path, std::string_view printable) const;
  // What Abridge took out.
  std::string LeftOut(const FileReport& report) const;
  std::string Summary(const Totals& totals) const;

 private:
  std::string Origin(std::span<const Frame> origin, size_t most_frames, bool is_in_heading) const;
  std::string Paint(std::string_view color, std::string_view text) const;
  std::string Heading(std::string_view path, const Spot& spot, Severity severity) const;
  std::string Excerpt(const Spot& spot, Severity severity) const;

  bool color_;
  bool is_quiet_;
  std::string how_to_list_notes_;
  mutable SourceLines sources_;
};

}  // namespace hlocheck
