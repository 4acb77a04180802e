// Most changes to single bytes end in a syntax error. These change whole words, list items and
// lines, so that more inputs get as far as the plugins.
#include <array>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <utility>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

constexpr auto kEdgeNumbers = std::to_array<std::string_view>(
    {"0", "1", "2", "3", "-1", "?", "64", "65", "16777216", "2147483647", "2147483648",
     "4294967295", "4294967296", "1152921504606846976", "4611686018427387904",
     "9223372036854775807", "-9223372036854775807", "-9223372036854775808"});

bool InNumber(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; }
bool InWord(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-' || c == '.';
}
bool InItem(char c) { return std::string_view(",()[]{}<>\n").find(c) == std::string_view::npos; }
bool InLine(char c) { return c != '\n'; }

class TextMutator {
 public:
  TextMutator(std::string text, unsigned seed) : text_(std::move(text)), random_(seed) {}

  std::string Mutate() && {
    switch (Below(6)) {
      case 0:
        Replace(AnyPiece(InNumber), AnyEdgeNumber());
        break;
      case 1:
        ReplaceEverywhere(InNumber, AnyEdgeNumber());
        break;
      case 2:
        Replace(AnyPiece(InWord), TextOf(AnyPiece(InWord)));
        break;
      case 3:
        ReplaceEverywhere(InWord, TextOf(AnyPiece(InWord)));
        break;
      case 4:
        ChangeList(InItem, ',');
        break;
      default:
        ChangeList(InLine, '\n');
    }
    return std::move(text_);
  }

 private:
  using Belongs = bool (*)(char);
  struct Piece {
    size_t start;
    size_t size;
  };

  size_t Below(size_t limit) { return random_() % limit; }
  std::string_view AnyEdgeNumber() { return kEdgeNumbers[Below(kEdgeNumbers.size())]; }
  std::string TextOf(Piece piece) const { return text_.substr(piece.start, piece.size); }
  void Replace(Piece piece, std::string_view with) { text_.replace(piece.start, piece.size, with); }

  // The first run of such characters that reaches `start` or comes after. It is empty at the end.
  Piece PieceFrom(size_t start, Belongs belongs) const {
    while (start < text_.size() && !belongs(text_[start])) ++start;
    size_t end = start;
    while (end < text_.size() && belongs(text_[end])) ++end;
    while (start != end && start > 0 && belongs(text_[start - 1])) --start;
    return {start, end - start};
  }
  Piece AnyPiece(Belongs belongs) { return PieceFrom(Below(text_.size() + 1), belongs); }

  // Shapes that agreed go on agreeing, so the checks behind that one are reached.
  void ReplaceEverywhere(Belongs belongs, std::string_view with) {
    const std::string old = TextOf(AnyPiece(belongs));
    std::string changed;
    size_t copied = 0;
    for (Piece piece = PieceFrom(0, belongs); piece.size != 0; piece = PieceFrom(copied, belongs)) {
      const std::string word = TextOf(piece);
      changed.append(text_, copied, piece.start - copied).append(word == old ? with : word);
      copied = piece.start + piece.size;
    }
    text_ = changed.append(text_, copied);
  }

  // Replaces, adds or drops an item.
  void ChangeList(Belongs belongs, char separator) {
    const Piece item = AnyPiece(belongs);
    const size_t choice = Below(3);
    if (choice == 0) return Replace(item, TextOf(AnyPiece(belongs)));
    if (choice == 1) return Replace({item.start, 0}, TextOf(AnyPiece(belongs)) + separator);
    const size_t before = item.start != 0 && text_[item.start - 1] == separator ? 1 : 0;
    Replace({item.start - before, item.size + before}, "");
  }

  std::string text_;
  std::mt19937 random_;
};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  if (seed % 4 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::string text = TextMutator({data, data + size}, seed).Mutate();
  return text.copy(reinterpret_cast<char*>(data), max_size);
}
