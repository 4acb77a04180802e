// `dense<...> : type`. Its elements are checked in passing, and never stored.
#include <algorithm>
#include <charconv>

#include "core/formats/mlir/literals.h"
#include "core/formats/mlir/text/numbers.h"
#include "core/formats/mlir/text/term_reader.h"
#include "core/formats/scanning/chunk.h"
#include "core/ir/limits.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

std::string ShapeText(std::span<const int64_t> dims) {
  std::string text;
  for (const int64_t dim : dims) text += Format("{}{}", text.empty() ? "" : "x", dim);
  return text;
}

class DenseElements {
 public:
  explicit DenseElements(Parser& in) : in_(in) {}

  void Read() {
    const uint32_t begin = in_.offset();
    if (in_.At("\"0x")) {
      const char* digits = in_.at() + 3;
      const char* last = FindByte(digits, in_.end(), [](Chunk bytes) {
        return (bytes - '0' > 9) & ((bytes | 0x20) - 'a' > 5);
      });
      if (*last == '"') {
        is_hex_ = true;
        text_ = {in_.Offset(digits), in_.Offset(last)};
        return in_.MoveTo(last + 1);
      }
    }
    if (in_.Peek() != '>') ReadItem(0);
    text_ = in_.From(begin);
  }

  // `where` is all of them, with `dense` and the brackets.
  AttributeId Make(TypeId type, Span where) {
    const Module& module = in_.module();
    ElementId element = module.types[type].element;
    const bool is_quantized = module.elements[element].kind == HLOCHECK_ELEMENT_QUANTIZED;
    const bool is_complex = !is_quantized && module.elements[element].component != kNone;
    if (is_quantized || is_complex) element = module.elements[element].component;
    const bool is_numeric = IsNumeric(module, element);
    const bool is_sound =
        is_hex_ ? !is_numeric || CheckHex(type, where)
                : CheckShape(type, where) && (!is_numeric || CheckNumbers(element, is_complex));
    if (!is_sound) return kNone;
    const uint8_t encoding = !is_numeric ? kElidedLiteral : is_hex_ ? kHexLiteral : kNumberLiteral;
    return in_.builder().Add({AttributeKind::kLiteral, encoding, type, {.text = text_}});
  }

 private:
  bool Refuse(Span span, std::string message) {
    in_.Report(ReaderRule::kLiteral, span, std::move(message));
    return false;
  }

  void ReadNumber() {
    const Number number = EatNumber(in_);
    if (number.kind == Number::kAbsent) in_.Unexpected("a number");
    summary_.Add(number);
  }

  void ReadItem(uint32_t depth) {
    const uint32_t begin = in_.offset();
    if (in_.Peek() == '[') return ReadList(depth);
    Span* first = &first_plain_;
    if (in_.Eat('(')) {
      first = &first_complex_;
      ReadNumber();
      in_.Expect(',');
      ReadNumber();
      in_.Expect(')');
    } else if (in_.Peek() == '"') {
      first = &first_string_;
      in_.ExpectString();
    } else {
      ReadNumber();
    }
    if (first->empty()) *first = in_.From(begin);
    NoteRank(depth, begin);
  }

  void ReadList(uint32_t depth) {
    const uint32_t begin = in_.offset();
    if (depth == kMaxLiteralDepth) {
      in_.Fail(ReaderRule::kLiteralDepth, {begin, begin + 1},
               Format("this literal is nested more than {} deep", kMaxLiteralDepth));
    }
    int64_t count = 0;
    in_.List('[', ']', [&] {
      ReadItem(depth + 1);
      ++count;
    });
    if (count == 0) NoteRank(depth + 1, begin);
    if ((known_dims_ >> depth & 1U) == 0) dims_[depth] = count;
    known_dims_ |= uint64_t{1} << depth;
    if (dims_[depth] != count && uneven_.empty()) uneven_ = in_.From(begin);
  }

  void NoteRank(uint32_t rank, uint32_t begin) {
    if (rank_ == kNone) rank_ = rank;
    if (rank_ != rank && uneven_.empty()) uneven_ = in_.From(begin);
  }

  bool CheckHex(TypeId type, Span where) {
    const std::string_view digits = in_.Text(text_);
    if (digits.size() % 2 != 0)
      return Refuse(where, "this has an odd number of hexadecimal digits");
    uint8_t first = 0;
    std::from_chars(digits.data(), digits.data() + std::min<size_t>(digits.size(), 2), first, 16);
    return FitsRawBytes(in_.module(), type, digits.size() / 2, first) ||
           Refuse(where, Format("{} bytes are neither all of a {} nor one element of it",
                                digits.size() / 2, in_.QuoteType(type)));
  }

  bool CheckShape(TypeId type, Span where) {
    if (!uneven_.empty()) return Refuse(uneven_, "this differs in shape from the items before it");
    const Type& record = in_.module().types[type];
    if (rank_ == kNone) {
      return record.element_count == 0 ||
             Refuse(where, Format("this has no elements, but {} has {}", in_.QuoteType(type),
                                  record.element_count));
    }
    const std::span<const int64_t> written(dims_.data(), rank_);
    return rank_ == 0 || std::ranges::equal(written, in_.module().Ints(record.dims)) ||
           Refuse(where, Format("these elements have the shape `{}`, but their type is {}",
                                ShapeText(written), in_.QuoteType(type)));
  }

  bool CheckNumbers(ElementId element, bool is_complex) {
    if (!first_string_.empty()) {
      return Refuse(first_string_, "a string of numbers is `0x` and then hexadecimal digits");
    }
    if (is_complex && !first_plain_.empty()) {
      return Refuse(first_plain_, "a complex number is written `(real, imaginary)`");
    }
    if (!is_complex && !first_complex_.empty()) {
      return Refuse(first_complex_, "this number is complex, but its type is not");
    }
    return summary_.Suits(in_, element, ReaderRule::kLiteral);
  }

  Parser& in_;
  Span text_;
  bool is_hex_ = false;
  NumberSummary summary_;
  Span first_plain_;
  Span first_complex_;
  Span first_string_;
  Span uneven_;
  uint32_t rank_ = kNone;  // Until there is an item.
  uint64_t known_dims_ = 0;
  std::array<int64_t, kMaxLiteralDepth> dims_;
};

}  // namespace

TypeId TermReader::ReadLiteralType() {
  in_.Expect(':');
  const uint32_t begin = in_.offset();
  const TypeId type = ReadType();
  literal_type_span_ = in_.From(begin);
  const Type& record = in_.module().types[type];
  const bool is_shaped = record.kind == HLOCHECK_TYPE_ARRAY || record.kind == HLOCHECK_TYPE_BUFFER;
  if (type == kUnknownType || (is_shaped && record.dynamic_dims == 0) ||
      in_.QuoteType(type).starts_with("`vector<")) {
    return type;
  }
  in_.Report(ReaderRule::kLiteral, literal_type_span_,
             Format("a literal's type is a tensor of static shape, not {}", in_.QuoteType(type)));
  return kUnknownType;
}

AttributeId TermReader::ReadDense() {
  const uint32_t begin = in_.offset();
  in_.EatWord();
  in_.Expect('<');
  DenseElements elements(in_);
  elements.Read();
  in_.Expect('>');
  const Span where = in_.From(begin);
  const TypeId type = ReadLiteralType();
  if (type == kUnknownType) return kNone;
  if (in_.module().types[type].kind == HLOCHECK_TYPE_OPAQUE) return OpaqueFrom(begin);
  return elements.Make(type, where);
}

// `dense_resource<...>` and `sparse<...>`, after their first word.
AttributeId TermReader::ReadElided(uint32_t begin) {
  const Scanner inside = in_.After(1);
  Scanner after_name = inside;
  after_name.SkipToken();
  in_.SkipBrackets();
  const Span text = in_.From(begin);
  const TypeId type = ReadLiteralType();
  if (type == kUnknownType) return kNone;
  const AttributeId literal =
      in_.builder().Add({AttributeKind::kLiteral, kElidedLiteral, type, {.text = text}});
  if (in_.Text(text).starts_with("dense_resource")) {
    resource_literals_.emplace(in_.Text(after_name.From(inside.offset())), literal);
  }
  return literal;
}

// Each blob is `name: "0x..."`, whose first four bytes give its alignment.
void TermReader::ReadResources() {
  constexpr uint32_t kBeforeBytes = std::string_view("\"0x00000000").size();
  const Span opening{in_.offset(), in_.offset() + 3};
  in_.Advance(opening.size());
  while (!in_.Eat("#-}")) {
    if (in_.AtEnd()) in_.Fail(ReaderRule::kUnexpected, opening, "this is not closed by `#-}`");
    const Span name = in_.NextToken();
    in_.SkipToken();
    if (!in_.Eat(':') || !in_.At("\"0x") || in_.StringEnd() == nullptr) continue;
    const Span blob = in_.NextToken();
    in_.Seek(blob.end);
    const auto [first, last] = resource_literals_.equal_range(in_.Text(name));
    for (auto use = first; use != last && blob.size() > kBeforeBytes; ++use) {
      AttachBlob(in_.module(), use->second, kHexLiteral, {blob.begin + kBeforeBytes, blob.end - 1});
    }
    resource_literals_.erase(first, last);
  }
}

}  // namespace hlocheck::stablehlo
