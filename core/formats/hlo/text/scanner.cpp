#include "core/formats/hlo/text/scanner.h"

#include <algorithm>

namespace hlocheck::hlo {

const char* Scanner::GapEnd(const char* at, const char* end) {
  constexpr std::string_view kBeforeOp = "\n  ";
  if (std::memcmp(at, kBeforeOp.data(), kBeforeOp.size()) == 0) at += kBeforeOp.size();
  while (Is(*at, kStartsGap)) {
    if (*at != '/') {
      ++at;
    } else if (at[1] == '/') {
      at = std::find_if(at, end, [](char c) { return c == '\n' || c == '\r'; });
    } else if (at[1] == '*') {
      const char* close = at + 2;
      while (close < end && (close[0] != '*' || close[1] != '/')) ++close;
      if (close >= end) break;
      at = close + 2;
    } else {
      break;
    }
  }
  return at;
}

const char* Scanner::StringEnd() const {
  for (const char* from = at_ + 1;;) {
    const auto* quote = static_cast<const char*>(std::memchr(from, *at_, end_ - from));
    if (quote == nullptr) return nullptr;
    const char* backslashes = quote;
    while (backslashes[-1] == '\\') --backslashes;
    if ((quote - backslashes) % 2 == 0) return quote + 1;
    from = quote + 1;
  }
}

void Scanner::SkipToken() {
  if (AtEnd()) return;
  if (At("/*")) return MoveTo(end_);  // It is not closed, or it would have been skipped.
  const char* last = at_ + 1;
  if (AtString()) {
    const char* close = StringEnd();
    if (close != nullptr && std::find(at_, close, '\n') == close) last = close;
  } else if (*at_ == '%' || Is(*at_, kInWord)) {
    last = WordEnd(last);
  }
  MoveTo(last);
}

}  // namespace hlocheck::hlo
