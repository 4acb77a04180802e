#include "core/formats/hlo/text/layouts.h"

#include <utility>
#include <vector>

#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

class LayoutReader {
 public:
  LayoutReader(Parser& in, std::span<const int64_t> dims) : in_(in), dims_(dims) {}

  WrittenLayout Read() {
    in_.Expect('{');
    if (in_.Peek() != ':') ReadOrder();
    if (in_.Eat(':')) ReadParts();
    in_.Expect('}');
    parts_.minor_to_major = order_;
    if (!details_.empty()) parts_.details = in_.builder().AddDictionary(details_);
    layout_.id = in_.builder().InternLayout(parts_);
    layout_.rank = order_.size();
    return std::move(layout_);
  }

 private:
  void Flaw(uint32_t begin, std::string message) {
    if (!layout_.flaw.empty()) return;
    layout_.flaw = std::move(message);
    layout_.flaw_span = in_.From(begin);
  }

  // A dimension's number, which `seen` does not have yet. Gives whether it is one.
  bool CheckDimension(uint32_t begin, int64_t dim, std::vector<bool>& seen) {
    if (dim < 0 || dim >= std::ssize(dims_)) {
      Flaw(begin,
           Format("the layout names dimension {}, but the shape has rank {}", dim, dims_.size()));
      return false;
    }
    if (seen[dim]) Flaw(begin, Format("the layout names dimension {} twice", dim));
    seen[dim] = true;
    return true;
  }

  void ReadOrder() {
    std::vector<bool> seen(dims_.size());
    do {
      const uint32_t begin = in_.offset();
      order_.push_back(in_.ExpectInt());
      CheckDimension(begin, order_.back(), seen);
    } while (in_.Eat(','));
  }

  // The parts have a fixed order.
  void ReadParts() {
    if (in_.EatWord("D")) in_.List('(', ')', [&] { SkipLevelType(); });
    Detail("T", [&] { return ReadTiles(); });
    Detail("L", [&] { return ReadNumber(1, "a tail padding alignment") != 1; });
    for (const std::string_view sign : {"#", "*", "P"}) {
      const uint32_t begin = in_.offset();
      if (!in_.Eat(sign)) continue;
      ExpectParenthesized();
      Flaw(begin, Format("`{}(...)` is for sparse arrays, which XLA no longer has", sign));
    }
    if (in_.EatWord("E")) parts_.element_bits = ReadNumber(0, "an element size");
    if (in_.EatWord("S")) parts_.memory_space = ReadNumber(INT64_MIN, "a memory space");
    Detail("SC", [&] { return ReadSplits(); });
    Detail("M", [&] { return ReadNumber(INT64_MIN, "a prefix size") != 0; });
    if (in_.Peek() != '}')
      in_.Unexpected("`}`, or a layout's parts in the order T, L, E, S, SC, M");
  }

  // XLA has dropped sparse arrays, but still reads past their level types.
  void SkipLevelType() {
    if (!in_.EatWord("D") && !in_.EatWord("C") && !in_.EatWord("S") && !in_.EatWord("H")) {
      in_.Unexpected("a level type: `D`, `C`, `S` or `H`");
    }
    in_.Eat('+');
    in_.Eat('~');
  }

  // `read` gives false for a part that only restates the default.
  template <class Read>
  void Detail(std::string_view letters, Read read) {
    if (!in_.AtWord(letters)) return;
    const Span name = in_.EatWord();
    const uint32_t begin = in_.offset();
    if (!read()) return;
    // Spaces must not make two layouts differ.
    std::string text(in_.Text(in_.From(begin)));
    const Span span = std::erase(text, ' ') == 0 ? in_.From(begin) : in_.builder().AddText(text);
    details_.push_back(in_.EntryFrom(name.begin,
                                     in_.builder().AddString(span, AttributeKind::kOpaque),
                                     in_.builder().InternKey(name)));
  }

  void ExpectParenthesized() {
    if (in_.Peek() != '(') in_.Expect('(');
    in_.ExpectBalanced('(', ')');
  }

  int64_t ReadAtLeast(int64_t least, std::string_view what) {
    const uint32_t begin = in_.offset();
    const int64_t value = in_.ExpectInt();
    if (value < least) Flaw(begin, Format("{} must be at least {}, but is {}", what, least, value));
    return value;
  }

  int64_t ReadNumber(int64_t least, std::string_view what) {
    in_.Expect('(');
    const int64_t value = ReadAtLeast(least, what);
    in_.Expect(')');
    return value;
  }

  bool ReadTiles() {
    do {
      const uint32_t begin = in_.offset();
      bool is_empty = true;
      in_.List('(', ')', [&] {
        is_empty = false;
        if (!in_.Eat('*')) ReadAtLeast(1, "a tile's size");
      });
      if (is_empty) Flaw(begin, "a tile must have at least one dimension");
    } while (in_.Peek() == '(');
    return true;
  }

  // `(0:256,512)(1:64)`, where the dimensions are counted from the most major.
  bool ReadSplits() {
    std::vector<bool> seen(dims_.size());
    do {
      in_.Expect('(');
      const uint32_t begin = in_.offset();
      const int64_t position = in_.ExpectInt();
      const bool is_known = CheckDimension(begin, position, seen) && layout_.flaw.empty() &&
                            order_.size() == dims_.size();
      const int64_t size = is_known ? dims_[order_[order_.size() - 1 - position]] : INT64_MAX;
      int64_t previous = 0;
      in_.List(':', ')', [&] {
        const int64_t index = in_.ExpectInt();
        if (index <= previous || index >= size) {
          Flaw(begin, Format("split points must rise from above 0 to below the size {}", size));
        }
        previous = index;
      });
    } while (in_.Peek() == '(');
    return true;
  }

  Parser& in_;
  std::span<const int64_t> dims_;
  std::vector<int64_t> order_;
  std::vector<Entry> details_;
  LayoutParts parts_;
  WrittenLayout layout_;
};

}  // namespace

WrittenLayout ReadLayout(Parser& in, std::span<const int64_t> dims) {
  return LayoutReader(in, dims).Read();
}

}  // namespace hlocheck::hlo
