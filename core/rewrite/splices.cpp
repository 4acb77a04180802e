#include "core/rewrite/splices.h"

#include <algorithm>
#include <utility>

#include "core/ir/locate.h"
#include "core/rewrite/scan.h"
#include "core/support/error.h"

namespace hlocheck {
namespace {

bool IsIgnoreComment(std::string_view text) {
  return text.starts_with("//") && text.find("hlocheck: ignore") != std::string_view::npos;
}

std::string JoinLines(const TextLines& lines, std::string_view line_break) {
  std::string text;
  for (const std::string& line : lines) {
    text.append(&line == lines.data() ? "" : line_break).append(line);
  }
  return text;
}

}  // namespace

TextLines SplitLines(std::string_view text, std::string_view indentation) {
  TextLines lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with(indentation)) line.remove_prefix(indentation.size());
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.emplace_back(line);
  }
  return lines;
}

void AppendIndented(TextLines& lines, const TextLines& more) {
  for (const std::string& line : more) lines.push_back("  " + line);
}

void Splices::Replace(Span span, std::string_view text) {
  if (Slice(text_, span) != text) splices_.push_back({span, std::string(text)});
}

Span Splices::WithBlanks(Span span) const {
  const auto is_blank = [&](uint32_t at) { return text_[at] == ' ' || text_[at] == '\t'; };
  while (span.begin > 0 && is_blank(span.begin - 1)) --span.begin;
  while (span.end < text_.size() && is_blank(span.end)) ++span.end;
  return span;
}

bool Splices::StartsLine(uint32_t at) const {
  return at <= ByteOrderMarkSize(text_) || text_[at - 1] == '\n';
}

uint32_t Splices::LineEndSize(uint32_t at) const {
  if (text_.substr(at).starts_with("\r\n")) return 2;
  return text_.substr(at).starts_with('\n') ? 1 : 0;
}

Span Splices::WithLines(Span span) const {
  const Span wide = WithBlanks(span);
  const uint32_t line_end = LineEndSize(wide.end);
  if (line_end == 0 && wide.end != text_.size()) return {span.begin, wide.end};
  return StartsLine(wide.begin) ? Span{wide.begin, wide.end + line_end} : wide;
}

std::string_view Splices::IndentationOf(Span span) const {
  const Span blanks{WithBlanks(span).begin, span.begin};
  return StartsLine(blanks.begin) ? Slice(text_, blanks) : "";
}

// A line end and an indentation, as the first line of `span` has them.
std::string Splices::LineBreakAt(Span span) const {
  const bool is_crlf = text_.substr(0, text_.find('\n', span.begin)).ends_with('\r');
  return std::string(is_crlf ? "\r\n" : "\n").append(IndentationOf(span));
}

// What is left of its last line, which may be nothing, unless that is code.
std::optional<Span> Splices::CommentAfter(Span span) const {
  const uint32_t begin = WithBlanks(span).end;
  const std::string_view rest = text_.substr(begin);
  if (rest.empty() || rest.front() == '\r' || rest.front() == '\n') return Span{begin, begin};
  if (!rest.starts_with("//")) return {};
  return Span{begin,
              begin + static_cast<uint32_t>(rest.substr(0, rest.find_first_of("\r\n")).size())};
}

// Empty if there is none.
Span Splices::LineAbove(uint32_t line_begin) const {
  if (line_begin <= ByteOrderMarkSize(text_)) return {line_begin, line_begin};
  Span line{line_begin - 1, line_begin};
  while (!StartsLine(line.begin)) --line.begin;
  return line;
}

std::string_view Splices::WithoutIndentation(Span line) const {
  return Slice(text_, {WithBlanks({line.begin, line.begin}).end, line.end});
}

// Whole lines, the nearest first. Blank lines and other comments may stand between them.
std::vector<Span> Splices::IgnoreLinesAbove(uint32_t line_begin) const {
  std::vector<Span> lines;
  for (Span line = LineAbove(line_begin); !line.empty(); line = LineAbove(line.begin)) {
    const std::string_view rest = WithoutIndentation(line);
    if (IsIgnoreComment(rest)) lines.push_back(line);
    if (!rest.starts_with("//") && rest != "\n" && rest != "\r\n") break;
  }
  return lines;
}

// Gives `span` with those that adjoin it, and erases the others. If other code shares its lines,
// they are for that code too, and stay.
Span Splices::TakeIgnoreComments(Span span) {
  Span wide = WithBlanks(span);
  const std::optional<Span> comment = CommentAfter(span);
  if (!StartsLine(wide.begin) || !comment) return span;
  const std::string_view rest = Slice(text_, *comment);
  if (IsIgnoreComment(rest)) span.end = comment->end;
  const bool keeps_line = !rest.empty() && !IsIgnoreComment(rest);
  for (const Span line : IgnoreLinesAbove(wide.begin)) {
    if (line.end == wide.begin && !keeps_line) {
      span.begin = wide.begin = line.begin;
    } else {
      Erase(line);
    }
  }
  return span;
}

TextLines Splices::IgnoreCommentsOf(Span span) const {
  const uint32_t line_begin = WithBlanks(span).begin;
  const std::optional<Span> after = CommentAfter(span);
  TextLines comments;
  if (!StartsLine(line_begin) || !after) return comments;
  for (const Span line : IgnoreLinesAbove(line_begin)) {
    comments.insert(comments.begin(), SplitLines(WithoutIndentation(line), "").front());
  }
  if (IsIgnoreComment(Slice(text_, *after))) comments.emplace_back(Slice(text_, *after));
  return comments;
}

void Splices::EraseLines(Span span) { Erase(WithLines(TakeIgnoreComments(span))); }

void Splices::EraseParagraph(Span span) {
  Span lines = WithLines(TakeIgnoreComments(span));
  const std::string_view before = text_.substr(0, lines.begin);
  const bool follows_blank = lines.begin <= ByteOrderMarkSize(text_) || before.ends_with("\n\n") ||
                             before.ends_with("\n\r\n");
  if (follows_blank && StartsLine(lines.end)) lines.end += LineEndSize(lines.end);
  Erase(lines);
}

void Splices::InsertLineBefore(Span next, std::string_view line) {
  const Span indentation{WithBlanks(next).begin, next.begin};
  if (!StartsLine(indentation.begin)) {
    Insert(indentation.begin, " " + std::string(line) + (indentation.empty() ? " " : ""));
    return;
  }
  const bool is_crlf = text_.substr(0, indentation.begin).ends_with("\r\n");
  const std::vector<Span> comments = IgnoreLinesAbove(indentation.begin);
  Insert(comments.empty() ? indentation.begin : comments.back().begin,
         std::string(Slice(text_, indentation)).append(line).append(is_crlf ? "\r\n" : "\n"));
}

void Splices::ReplaceByLines(Span span, const TextLines& lines) {
  Replace(span, JoinLines(lines, LineBreakAt(span)));
}

void Splices::InsertParagraphBefore(Span next, const TextLines& lines) {
  const std::string line_break = LineBreakAt(next);
  const std::string line_end = line_break.substr(0, line_break.find('\n') + 1);
  const std::string paragraph = JoinLines(lines, line_break) + line_end + line_end;
  uint32_t at = WithBlanks(next).begin;
  if (!StartsLine(at)) return Insert(next.begin, paragraph);
  const std::vector<Span> ignoring = IgnoreLinesAbove(at);
  if (!ignoring.empty()) at = ignoring.back().begin;
  Span above = LineAbove(at);
  while (!above.empty() && WithoutIndentation(above).starts_with("//"))
    above = LineAbove(above.begin);
  // Comments at the very top are about the whole module.
  Insert(above.empty() ? at : above.end, std::string(IndentationOf(next)) + paragraph);
}

void Splices::InsertLinesAfter(Span previous, const TextLines& lines) {
  const std::string line_break = LineBreakAt(previous);
  Insert(CommentAfter(previous).value_or(previous).end, line_break + JoinLines(lines, line_break));
}

void Splices::Relist(std::span<const Span> items, std::vector<ItemText> texts) {
  if (items.empty()) return;
  // XLA numbers every fifth item in a comment. Moving the items past those keeps the numbers true.
  const Span list{items.front().begin, items.back().end};
  if (Slice(text_, list).find("/*index=") != std::string_view::npos) {
    std::erase(texts, std::nullopt);
    texts.resize(items.size());
  }
  size_t kept_end = items.size();
  while (kept_end > 0 && !texts[kept_end - 1]) --kept_end;
  for (size_t i = 0; i < kept_end; ++i) {
    if (const ItemText& text = texts[i]) {
      Replace(items[i], *text);
    } else {
      Erase({items[i].begin, items[i + 1].begin});
    }
  }
  Erase({kept_end == 0 ? list.begin : items[kept_end - 1].end, list.end});
}

std::vector<Splice> Splices::Finish() && {
  // At one offset: insertions as they came, then the widest replacement.
  const auto order = [](const Splice& splice) {
    return std::pair(splice.span.begin, splice.span.empty() ? 0U : ~splice.span.end);
  };
  std::ranges::stable_sort(splices_, {}, order);
  std::vector<Splice> apart;
  for (Splice& splice : splices_) {
    const uint32_t covered = apart.empty() ? 0 : apart.back().span.end;
    if (splice.span.begin >= covered) {
      apart.push_back(std::move(splice));
    } else if (splice.span.end > covered) {
      if (!splice.text.empty()) throw Error("two edits change the same text");
      apart.back().span.end = splice.span.end;
    }
  }
  return apart;
}

std::string Splices::Apply() && {
  const std::string_view text = text_;
  return Spliced(text, std::move(*this).Finish());
}

std::string Spliced(std::string_view text, std::span<const Splice> splices) {
  std::string result;
  result.reserve(text.size());
  uint32_t at = 0;
  for (const Splice& splice : splices) {
    result.append(Slice(text, {at, splice.span.begin})).append(splice.text);
    at = splice.span.end;
  }
  return result.append(text.substr(at));
}

}  // namespace hlocheck
