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
  // Rewrites the items of a comma-separated list, and takes a comma with each that it drops.
  void Relist(std::span<const Span> items, std::vector<ItemText> texts);

  // In order, and apart. A splice inside text that another one replaces is left out.
  std::vector<Splice> Finish() &&;
  // The text with the splices made.
  std::string Apply() &&;

 private:
  Span WithBlanks(Span span) const;
  bool StartsLine(uint32_t at) const;
  uint32_t LineEndSize(uint32_t at) const;
  Span WithLines(Span span) const;
  std::vector<Span> IgnoreLinesAbove(uint32_t line_begin) const;
  Span TakeIgnoreComments(Span span);

  std::string_view text_;
  std::vector<Splice> splices_;
};

// `splices` are in order, and apart.
std::string Spliced(std::string_view text, std::span<const Splice> splices);

}  // namespace hlocheck
