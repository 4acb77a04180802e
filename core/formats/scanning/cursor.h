// What the scanners of both text formats share. It makes no tokens: a grammar asks for what it
// expects next.
#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "core/ir/ids.h"

namespace hlocheck {

// It always rests on the first byte of a token. Copy it to look ahead. `Scanner` derives from it,
// and has the static functions InWord(c), StartsGap(c) and GapEnd(at, end).
template <class Scanner>
class Cursor {
 public:
  // `text` is an Input's, so zeros follow it.
  Cursor(std::string_view text, uint32_t offset) : begin_(text.data()), end_(begin_ + text.size()) {
    MoveTo(begin_ + offset);
  }

  const char* at() const { return at_; }
  const char* end() const { return end_; }
  uint32_t Offset(const char* position) const { return static_cast<uint32_t>(position - begin_); }
  uint32_t offset() const { return Offset(at_); }
  // Where the last token ended.
  uint32_t last_end() const { return Offset(last_end_); }
  std::string_view Text(Span span) const { return {begin_ + span.begin, span.size()}; }

  char Peek() const { return *at_; }
  bool AtEnd() const { return at_ >= end_; }
  bool AtLineStart() const { return std::find(last_end_, at_, '\n') != at_; }
  [[gnu::always_inline]] bool At(std::string_view text) const {
    return std::memcmp(at_, text.data(), text.size()) == 0;
  }
  [[gnu::always_inline]] bool AtWord(std::string_view word) const {
    return At(word) && !Scanner::InWord(at_[word.size()]);
  }

  // Ends the current token at `position`, and finds the next.
  [[gnu::always_inline]] void MoveTo(const char* position) {
    last_end_ = position;
    if (*position == ' ') ++position;
    at_ = Scanner::StartsGap(*position) ? Scanner::GapEnd(position, end_) : position;
  }
  [[gnu::always_inline]] void Advance(size_t bytes) { MoveTo(at_ + bytes); }
  [[gnu::always_inline]] void Seek(uint32_t offset) { MoveTo(begin_ + offset); }
  [[gnu::always_inline]] Scanner After(size_t bytes) const {
    Scanner ahead = static_cast<const Scanner&>(*this);
    ahead.Advance(bytes);
    return ahead;
  }

  [[gnu::always_inline]] bool Eat(char c) { return AdvanceIf(*at_ == c, 1); }
  [[gnu::always_inline]] bool Eat(std::string_view text) {
    return AdvanceIf(At(text), text.size());
  }
  [[gnu::always_inline]] bool EatWord(std::string_view word) {
    return AdvanceIf(AtWord(word), word.size());
  }

 protected:
  [[gnu::always_inline]] bool AdvanceIf(bool matches, size_t bytes) {
    if (matches) Advance(bytes);
    return matches;
  }

  [[gnu::always_inline]] Span Take(Span token) {
    if (!token.empty()) Seek(token.end);
    return token;
  }

  const char* begin_;
  const char* end_;
  const char* at_ = nullptr;
  const char* last_end_ = nullptr;
};

}  // namespace hlocheck
