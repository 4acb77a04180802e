#include "core/formats/mlir/text/scanner.h"

#include <algorithm>

#include "core/formats/scanning/chunk.h"

namespace hlocheck::stablehlo {

const char* Scanner::GapEnd(const char* at, const char* end) {
  while (Is(*at, kStartsGap) && (*at != '/' || at[1] == '/')) {
    at = *at == '/' ? std::find(at, end, '\n') : at + 1;
    at = FindByte(at, end, [](Chunk bytes) { return bytes != ' '; });
  }
  return at;
}

int Scanner::IndentAt(uint32_t offset) const {
  uint32_t first = offset;
  while (first > 0 && (begin_[first - 1] == ' ' || begin_[first - 1] == '\t')) --first;
  return first == 0 || begin_[first - 1] == '\n' ? static_cast<int>(offset - first) : -1;
}

const char* Scanner::StringEnd(bool* has_escapes) const {
  for (const char* at = at_ + 1; at < end_; ++at) {
    at = FindByte(at, end_, [](Chunk bytes) {
      return (bytes == '"') | (bytes == '\\') | (bytes == '\n') | (bytes == 0);
    });
    if (at >= end_ || *at == '\n') break;
    if (*at == '"') return at + 1;
    if (*at == '\\') {
      if (has_escapes != nullptr) *has_escapes = true;
      if (at[1] != '\n') ++at;
    }
  }
  return nullptr;
}

void Scanner::SkipToken() {
  if (AtEnd()) return;
  const char* last = at_ + 1;
  if (*at_ == '"') {
    const char* close = StringEnd();
    // What follows a lone quote on its line cannot be told from text.
    last = close != nullptr ? close : std::find(at_, end_, '\n');
  } else if (At("->")) {
    last = at_ + 2;
  } else if (Is(*at_, kInWord) || *at_ == '%' || *at_ == '#' || *at_ == '!' || *at_ == '@' ||
             *at_ == '^') {
    last = SkipAll(last, kInWord);
  } else {
    while ((*last & 0xc0) == 0x80) ++last;  // Within UTF-8.
  }
  MoveTo(last);
}

bool AtOp(Scanner in) {
  if (in.Peek() == '%') {
    constexpr int kMostNamesSeen = 64;  // Else each line of a long list would look at all the rest.
    for (int names = 0; !in.EatName('%').empty(); ++names) {
      if (in.Eat(':')) in.MoveTo(SkipAll(in.at(), kDigit));
      if (names == kMostNamesSeen) return false;
      if (!in.Eat(',')) return in.Eat('=') && in.Peek() != '%';
    }
    return false;
  }
  if (in.Peek() == '"') {
    const char* close = in.StringEnd();
    return close != nullptr && in.After(close - in.at()).Peek() == '(';
  }
  const std::string_view word = in.Text(in.EatWord());
  if (in.Peek() == '=' || in.Peek() == ',') return false;
  return word == "return" || word == "call" || word == "module" ||
         (word.find('.') != std::string_view::npos &&
          (in.Peek() != '}' || word.ends_with("return")));
}

bool AtAssignedOp(Scanner in) {
  if (in.EatName('%').empty() || !in.Eat('=')) return false;
  return in.Peek() != '%' && AtOp(in);
}

bool AtRegion(const Scanner& in) {
  const Scanner inner = in.After(1);
  return in.Peek() == '{' && (inner.Peek() == '^' || AtOp(inner));
}

}  // namespace hlocheck::stablehlo
