// Changes to a text, gathered in any order, each as small as it can be.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck {

struct Splice {
  Span span;
  std::string text;
};

// What becomes of an item of a list: it is dropped, or has this text.
using ItemText = std::optional<std::string>;

// Without line ends, and indented only against each other.
using TextLines = std::vector<std::string>;

// Takes `indentation` off each line that starts with it.
TextLines SplitLines(std::string_view text, std::string_view indentation);
// Adds `more`, one level further in.
void AppendIndented(TextLines& lines, const TextLines& more);

class Splices {
 public:
  explicit Splices(std::string_view text) : text_(text) {}

  void Replace(Span span, std::string_view text);
  void Insert(uint32_t at, std::string_view text) { Replace({at, at}, text); }
  void Erase(Span span) { Replace(span, ""); }

  // Takes the lines too, unless something else is on them, such as a comment. Takes the
  // `// hlocheck: ignore` comments that cover them, which would pass to the next line of code.
  void EraseLines(Span span);
  // Also takes one of the blank lines, if it stands between two.
  void EraseParagraph(Span span);
  // On a line of its own if `next` starts its line, with that line's indentation and line end,
  // and above the `// hlocheck: ignore` comments that cover `next`.
  void InsertLineBefore(Span next, std::string_view line);
  // These three indent the lines as the span's first line is, and end them as it is ended.
  void ReplaceByLines(Span span, const TextLines& lines);
  // With a blank line after it, and above the comments on `next`.
  void InsertParagraphBefore(Span next, const TextLines& lines);
  void InsertLinesAfter(Span previous, const TextLines& lines);
  // Rewrites the items of a comma-separated list, and takes a comma with each that it drops.
  void Relist(std::span<const Span> items, std::vector<ItemText> texts);

  // Empty unless `span` starts its line.
  std::string_view IndentationOf(Span span) const;
  // The `// hlocheck: ignore` comments that EraseLines would take.
  TextLines IgnoreCommentsOf(Span span) const;

  // In order, and apart. A splice inside text that another one replaces is left out.
  std::vector<Splice> Finish() &&;
  // The text with the splices made.
  std::string Apply() &&;

 private:
  Span WithBlanks(Span span) const;
  bool StartsLine(uint32_t at) const;
  uint32_t LineEndSize(uint32_t at) const;
  Span WithLines(Span span) const;
  std::string LineBreakAt(Span span) const;
  std::optional<Span> CommentAfter(Span span) const;
  Span LineAbove(uint32_t line_begin) const;
  std::string_view WithoutIndentation(Span line) const;
  std::vector<Span> IgnoreLinesAbove(uint32_t line_begin) const;
  Span TakeIgnoreComments(Span span);

  std::string_view text_;
  std::vector<Splice> splices_;
};

// `splices` are in order, and apart.
std::string Spliced(std::string_view text, std::span<const Splice> splices);

}  // namespace hlocheck
