#include "core/hlo/scanner.h"

#include <algorithm>

namespace hlocheck::hlo {

void Scanner::SkipGap() {
  while (Is(*at_, kStartsGap)) {
    if (*at_ != '/') {
      ++at_;
    } else if (at_[1] == '/') {
      at_ = std::find_if(at_, end_, [](char c) { return c == '\n' || c == '\r'; });
    } else if (at_[1] == '*') {
      const size_t close = std::string_view(at_, end_).find("*/", 2);
      if (close == std::string_view::npos) return;
      at_ += close + 2;
    } else {
      return;
    }
  }
}

bool Scanner::AtLineStart() const { return std::find(last_end_, at_, '\n') != at_; }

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
    while (Is(*last, kInWord)) ++last;
  }
  MoveTo(last);
}

}  // namespace hlocheck::hlo
