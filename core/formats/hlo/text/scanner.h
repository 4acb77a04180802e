// A cursor over HLO text. It makes no tokens: the grammar asks for what it expects next.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/formats/scanning/chunk.h"
#include "core/formats/scanning/cursor.h"
#include "core/ir/ids.h"

namespace hlocheck::hlo {

enum CharacterClass : uint8_t {
  kStartsWord = 1 << 0,
  kInWord = 1 << 1,
  kStartsGap = 1 << 2,  // White space, or the slash of a comment.
};

// Bytes outside ASCII count as letters, so that a name with one is still read as one name.
inline constexpr std::array<uint8_t, 256> kCharacterClasses = [] {
  std::array<uint8_t, 256> classes{};
  for (int c = 0; c < 256; ++c) {
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80) {
      classes[c] = kStartsWord | kInWord;
    }
    if ((c >= '0' && c <= '9') || c == '-' || c == '.') classes[c] = kInWord;
    if (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '/') classes[c] = kStartsGap;
  }
  return classes;
}();

constexpr bool Is(char c, CharacterClass wanted) {
  return (kCharacterClasses[static_cast<uint8_t>(c)] & wanted) != 0;
}
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// The first byte from `at` on that is not kInWord.
[[gnu::always_inline]] inline const char* WordEnd(const char* at) {
  for (;; at += kChunkSize) {
    const Chunk chunk = ChunkAt(at);
    const auto is_letter = AreBetween(chunk | 0x20, 'a', 'z') | (chunk == '_');
    const auto is_digit_or_mark = AreBetween(chunk, '-', '9') ^ (chunk == '/');
    const uint32_t in_word = TopBits(is_letter | is_digit_or_mark) | TopBits(chunk);
    if (in_word != kWholeChunk) return at + FirstBit(~in_word);
  }
}

// It always rests on the first byte of a token. Copy it to look ahead.
// Inlining is forced because g++ spends its budget for a unity file before it comes to these.
class Scanner : public Cursor<Scanner> {
 public:
  using Cursor::Cursor;
  using Cursor::EatWord;

  [[gnu::always_inline]] static bool InWord(char c) { return Is(c, kInWord); }
  [[gnu::always_inline]] static bool StartsGap(char c) { return Is(c, kStartsGap); }
  [[gnu::pure, gnu::noinline]] static const char* GapEnd(const char* at, const char* end);

  Span From(uint32_t begin) const { return {begin, last_end()}; }
  char ByteAt(uint32_t offset) const { return begin_[offset]; }
  bool AtString() const { return *at_ == '"' || *at_ == '\''; }

  // As MoveTo, for one who has found that the next token is at `next`.
  void Rest(const char* position, const char* next) {
    last_end_ = position;
    at_ = next;
  }

  // Each of these gives an empty span or nothing, and stays, if the next token is of another kind.
  [[gnu::always_inline]] Span PeekWord() const { return WordAt(at_); }
  [[gnu::always_inline]] Span EatWord() { return Take(WordAt(at_)); }
  // A word with or without `%`, which the span leaves out.
  [[gnu::always_inline]] Span PeekName() const { return WordAt(at_ + (*at_ == '%' ? 1 : 0)); }
  [[gnu::always_inline]] Span EatName() { return Take(PeekName()); }
  // As in XLA, numbers from 2^63 up to 2^64 wrap.
  std::optional<int64_t> EatInt();

  // Just past the closing quote of the string that comes next, or null.
  const char* StringEnd() const;
  // For skipping what is not understood. A string is one token only if it ends on its line.
  void SkipToken();

 private:
  [[gnu::always_inline]] Span WordAt(const char* first) const {
    return {Offset(first), Offset(Is(*first, kStartsWord) ? WordEnd(first) : first)};
  }
};

// Reads an integer at `at` and moves `at` past it.
[[gnu::always_inline]] inline std::optional<int64_t> ScanInt(const char*& at) {
  const bool is_negative = *at == '-';
  const char* digit = at + (is_negative ? 1 : 0);
  if (!IsDigit(*digit)) return {};
  uint64_t value = 0;
  for (; IsDigit(*digit); ++digit) {
    if (__builtin_mul_overflow(value, 10U, &value) ||
        __builtin_add_overflow(value, static_cast<unsigned>(*digit - '0'), &value)) {
      return {};
    }
  }
  if (is_negative && value > uint64_t{1} << 63U) return {};
  at = digit;
  return static_cast<int64_t>(is_negative ? 0 - value : value);
}

// Reads digits that surely fit in 32 bits, and gives their end, or null.
[[gnu::always_inline]] inline const char* ScanSmallNumber(const char* at, uint32_t& number) {
  constexpr ptrdiff_t kMostDigits = 9;
  const char* end = at;
  for (number = 0; IsDigit(*end); ++end) number = 10 * number + static_cast<uint32_t>(*end - '0');
  return end != at && end - at <= kMostDigits ? end : nullptr;
}

inline std::optional<int64_t> Scanner::EatInt() {
  const char* last = at_;
  const std::optional<int64_t> value = ScanInt(last);
  if (!value || Is(*last, kInWord)) return {};
  MoveTo(last);
  return value;
}

}  // namespace hlocheck::hlo
