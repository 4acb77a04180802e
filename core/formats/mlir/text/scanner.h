// A cursor over MLIR text. It makes no tokens: the grammar asks for what it expects next.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/formats/scanning/chunk.h"
#include "core/formats/scanning/cursor.h"
#include "core/ir/ids.h"

namespace hlocheck::stablehlo {

enum CharacterClass : uint8_t {
  kStartsWord = 1 << 0,
  kInWord = 1 << 1,
  kInName = 1 << 2,     // After `%`, `#`, `!` or `^`.
  kStartsGap = 1 << 3,  // White space, or the slash of a comment.
  kDigit = 1 << 4,
  kHexDigit = 1 << 5,
};

inline constexpr std::array<uint8_t, 256> kCharacterClasses = [] {
  std::array<uint8_t, 256> classes{};
  for (int c = 0; c < 256; ++c) {
    const int lower = c | 0x20;
    if ((lower >= 'a' && lower <= 'z') || c == '_') classes[c] = kStartsWord | kInWord | kInName;
    if (lower >= 'a' && lower <= 'f') classes[c] |= kHexDigit;
    if (c >= '0' && c <= '9') classes[c] = kInWord | kInName | kDigit | kHexDigit;
    if (c == '$' || c == '.') classes[c] = kInWord | kInName;
    if (c == '-') classes[c] = kInName;
    if (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '/') classes[c] = kStartsGap;
  }
  return classes;
}();

constexpr bool Is(char c, CharacterClass wanted) {
  return (kCharacterClasses[static_cast<uint8_t>(c)] & wanted) != 0;
}

constexpr const char* SkipAll(const char* at, CharacterClass wanted) {
  while (Is(*at, wanted)) ++at;
  return at;
}

// Which bytes are kInWord, but for the dot, which no alias's name has.
[[gnu::always_inline]] inline auto AreInAlias(Chunk chunk) {
  return AreBetween(chunk | 0x20, 'a', 'z') | AreBetween(chunk, '0', '9') | (chunk == '_') |
         (chunk == '$');
}

// Past the name that follows the `%`, `#`, `!` or `^` at `sigil`.
[[gnu::always_inline]] inline const char* NameEnd(const char* sigil) {
  if (Is(sigil[1], kDigit)) {
    return PastAll(sigil + 1, [](Chunk chunk) { return AreBetween(chunk, '0', '9'); });
  }
  return PastAll(sigil + 1,
                 [](Chunk chunk) { return AreInAlias(chunk) | AreBetween(chunk, '-', '.'); });
}

class Scanner : public Cursor<Scanner> {
 public:
  using Cursor::Cursor;
  using Cursor::EatWord;

  static bool InWord(char c) { return Is(c, kInWord); }
  static bool StartsGap(char c) { return Is(c, kStartsGap); }
  [[gnu::pure, gnu::noinline]] static const char* GapEnd(const char* at, const char* end);

  Span From(uint32_t begin) const { return {begin, last_end() < begin ? begin : last_end()}; }
  // The number of blanks before `offset` if it is first on its line, or else -1.
  int IndentAt(uint32_t offset) const;

  // Each of these gives an empty span, and stays, if the next token is of another kind.
  Span PeekWord() const {
    return {offset(), Offset(Is(*at_, kStartsWord) ? SkipAll(at_, kInWord) : at_)};
  }
  Span EatWord() { return Take(PeekWord()); }
  // The span leaves out `sigil`.
  Span EatName(char sigil) {
    return *at_ == sigil ? Take({offset() + 1, Offset(NameEnd(at_))}) : Span{};
  }

  // Just past the closing quote of the string that comes next, or null if its line ends first.
  const char* StringEnd(bool* has_escapes = nullptr) const;
  // For skipping what is not understood.
  void SkipToken();
};

// Whether an op surely starts here, and not an attribute or a type.
bool AtOp(Scanner in);
// `%x = dialect.op`, which starts an op wherever on a line it is.
bool AtAssignedOp(Scanner in);
inline bool AtModule(const Scanner& in) {
  return in.AtWord("module") || in.AtWord("builtin.module") || in.At("\"builtin.module\"");
}
// `{`, and then a block's name or an op.
bool AtRegion(const Scanner& in);

}  // namespace hlocheck::stablehlo
