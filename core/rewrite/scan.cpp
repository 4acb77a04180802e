#include "core/rewrite/scan.h"

#include <algorithm>
#include <string>

namespace hlocheck {
namespace {

size_t PastNext(std::string_view text, size_t at, std::string_view end) {
  const size_t found = text.find(end, at);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

size_t PastBlanks(std::string_view text, size_t at) {
  while (at < text.size()) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
      at = PastNext(text, at, "\n");
    } else if (rest.starts_with("/*")) {
      at = PastNext(text, at + 2, "*/");
    } else if (std::string_view(" \t\r\n").find(rest.front()) != std::string_view::npos) {
      ++at;
    } else {
      break;
    }
  }
  return at;
}

// Past a string, an arrow, HLO's `<=` or one character.
size_t PastAtom(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("->") || rest.starts_with("<=")) return at + 2;
  if (rest.front() != '"') return at + 1;
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

int DepthChange(std::string_view atom) {
  if (atom.size() != 1) return 0;
  if (std::string_view("([{<").find(atom) != std::string_view::npos) return 1;
  return std::string_view(")]}>").find(atom) != std::string_view::npos ? -1 : 0;
}

}  // namespace

Span NextPiece(std::string_view text, Span within) {
  text = text.substr(0, within.end);
  const size_t begin = PastBlanks(text, within.begin);
  size_t end = begin;
  int64_t depth = 0;
  for (size_t at = begin; at < text.size(); at = PastBlanks(text, end)) {
    end = PastAtom(text, at);
    depth += DepthChange(text.substr(at, end - at));
    if (depth <= 0) break;
  }
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

Span FindPiece(std::string_view text, Span within, char first) {
  Span piece = NextPiece(text, within);
  while (!piece.empty() && text[piece.begin] != first) {
    piece = NextPiece(text, {piece.end, within.end});
  }
  return piece;
}

std::vector<Span> SplitList(std::string_view text, Span within) {
  std::vector<Span> items;
  bool starts_item = true;
  for (Span piece = NextPiece(text, within); !piece.empty();
       piece = NextPiece(text, {piece.end, within.end})) {
    const bool is_comma = text[piece.begin] == ',';
    if (!is_comma && starts_item) items.push_back(piece);
    if (!is_comma) items.back().end = piece.end;
    starts_item = is_comma;
  }
  return items;
}

}  // namespace hlocheck
