#include "core/formats/hlo/text/literals.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/formats/hlo/text/numbers.h"
#include "core/ir/decoded_elements.h"
#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Infinite for the types that saturate.
double LargestFloat(ElementId id) {
  const Element& record = Elements()[id].record;
  const double full = 2 - std::ldexp(1.0, -record.mantissa_bits);
  const int bias = (1 << (record.exponent_bits - 1U)) - 1;
  switch (id) {
    case element::kF4e2m1fn:
    case element::kF6e2m3fn:
    case element::kF6e3m2fn:
      return HUGE_VAL;
    case element::kF8e4m3fn:
      return 448;
    case element::kF8e4m3b11fnuz:
      return 30;
    default:
      return std::ldexp(full, bias);
  }
}

class ArrayLiteralReader {
 public:
  ArrayLiteralReader(Parser& in, TypeId type)
      : in_(in),
        type_(type),
        dims_(in.module().Ints(in.module().types[type].dims)),
        element_id_(in.module().types[type].element),
        element_(in.module().elements[element_id_]) {
    if (element_.kind != HLOCHECK_ELEMENT_FLOAT && !IsComplex()) return;
    float_id_ = IsComplex() ? element_.component : element_id_;
    largest_ = LargestFloat(float_id_);
    safe_digits_ = static_cast<int64_t>(std::min(std::log10(largest_), 300.0));
  }

  void Read() {
    // XLA takes a lone number for an array of any rank, as its first element.
    const bool may_be_bare = !IsComplex() && std::ranges::count(dims_, 0) == 0;
    if (may_be_bare && in_.Peek() != '{') return ReadElement();
    ReadLevel(0);
  }

 private:
  bool IsComplex() const { return element_.kind == HLOCHECK_ELEMENT_COMPLEX; }
  std::string TypeName() const { return TypeText(in_.module(), type_); }

  void ReadLevel(size_t level) {
    const uint32_t begin = in_.offset();
    if ((level == dims_.size()) == (in_.Peek() == '{')) FailOnNesting(level);
    if (level == dims_.size()) return ReadElement();
    in_.Advance(1);
    int64_t count = 0;
    // Commas are optional.
    while (!in_.Eat('}')) {
      if (in_.Eat(',')) continue;
      if (level == 0 && in_.Eat("...")) {
        count = dims_[0];
        continue;
      }
      ReadLevel(level + 1);
      count += count < INT64_MAX ? 1 : 0;
    }
    if (count == dims_[level]) return;
    in_.Fail(ReaderRule::kLiteral, in_.From(begin),
             Format("this list has {} item{}, but dimension {} of `{}` has size {}", count,
                    count == 1 ? "" : "s", level, TypeName(), dims_[level]));
  }

  [[noreturn]] void FailOnNesting(size_t level) {
    Scanner ahead = in_;
    if (in_.Peek() != '{' && !EatNumber(ahead)) in_.Unexpected(level == 0 ? "`{`" : "`{` or `}`");
    in_.Fail(ReaderRule::kLiteral, {in_.offset(), in_.offset() + 1},
             Format("`{}` has rank {}, but this literal has {} level{} of braces", TypeName(),
                    dims_.size(), in_.Peek() == '{' ? level + 1 : level,
                    (in_.Peek() == '{' ? level + 1 : level) == 1 ? "" : "s"));
  }

  void ReadElement() {
    if (element_.kind == HLOCHECK_ELEMENT_FLOAT) return ReadFloat();
    if (!IsComplex()) return ReadInteger();
    if (!in_.Eat('(')) FailOnElement("a pair such as `(1, 0)`");
    ReadFloat();
    in_.Expect(',');
    ReadFloat();
    in_.Expect(')');
  }

  [[noreturn]] void FailOnElement(std::string_view wanted) {
    Finding& finding = in_.ReportUnexpected(Format("{} in a literal of `{}`", wanted, TypeName()));
    finding.rule = RuleOf(ReaderRule::kLiteral);
    throw Abandoned{};
  }

  void ReadInteger() {
    const bool is_bool = element_.kind == HLOCHECK_ELEMENT_BOOL;
    if (is_bool && (in_.EatWord("true") || in_.EatWord("false"))) return;
    const uint32_t begin = in_.offset();
    const std::optional<int64_t> value = in_.EatInt();
    if (!value) FailOnElement(is_bool ? "`true` or `false`" : "an integer of at most 64 bits");
    if (is_bool || element_.bits == 64) return;
    const int64_t count = int64_t{1} << element_.bits;
    const int64_t least = element_.kind == HLOCHECK_ELEMENT_SIGNED ? -count / 2 : 0;
    if (*value >= least && *value < least + count) return;
    FailOnRange(begin, Format("{} to {}", least, least + count - 1));
  }

  void ReadFloat() {
    const uint32_t begin = in_.offset();
    const std::optional<Number> number = EatNumber(in_);
    if (!number) FailOnElement("a number");
    if (number->nan_payload != 0) CheckPayload(begin, number->nan_payload);
    // This type has no zero and no sign.
    if (float_id_ == element::kF8e8m0fnu && number->is_finite && number->Value() <= 0) {
      FailOnRange(begin, "only positive numbers");
    }
    if (!number->is_finite || number->decimal_digits <= safe_digits_) return;
    if (!RoundsIntoRange(std::abs(number->Value()))) {
      FailOnRange(begin, Format("-{0} to {0}", largest_));
    }
  }

  bool RoundsIntoRange(double magnitude) const {
    if (magnitude <= largest_) return std::isfinite(magnitude);
    if (IsComplex()) return false;
    const double half_step = std::ldexp(0.5, std::ilogb(largest_) - element_.mantissa_bits);
    // A tie goes to the even neighbour, and only this type's largest value is even.
    return magnitude - largest_ < half_step ||
           (float_id_ == element::kF8e4m3fn && magnitude - largest_ == half_step);
  }

  void CheckPayload(uint32_t begin, uint64_t payload) {
    const ElementInfo& info = Elements()[float_id_];
    const bool has_payloads = info.hlo_name.find("fn") == std::string_view::npos;
    if (has_payloads && payload >> info.record.mantissa_bits == 0) return;
    in_.Fail(ReaderRule::kLiteral, in_.From(begin),
             Format("a NaN of `{}` has {} bits for its payload, too few for {:#x}", info.hlo_name,
                    has_payloads ? info.record.mantissa_bits : 0, payload));
  }

  [[noreturn]] void FailOnRange(uint32_t begin, const std::string& range) {
    in_.Fail(ReaderRule::kLiteral, in_.From(begin),
             Format("{} does not fit in `{}`, which holds {}", in_.Quote(in_.From(begin)),
                    ElementText(in_.module(), element_id_), range));
  }

  Parser& in_;
  TypeId type_;
  std::span<const int64_t> dims_;
  ElementId element_id_;
  const Element& element_;
  ElementId float_id_ = kNone;  // Of the element, or of its parts.
  double largest_ = 0;
  int64_t safe_digits_ = 0;  // A number with no more digits is in range.
};

void CheckLiteral(Parser& in, TypeId id) {
  const Type& type = in.module().types[id];
  if (type.kind == HLOCHECK_TYPE_ARRAY && type.element_count != HLOCHECK_UNBOUNDED) {
    return ArrayLiteralReader(in, id).Read();
  }
  const uint32_t begin = in.offset();
  if (type.kind != HLOCHECK_TYPE_TUPLE) {
    in.Fail(ReaderRule::kLiteral, {begin, begin},
            Format("there is no literal of `{}`", TypeText(in.module(), id)));
  }
  const std::span<const TypeId> members = in.module().Ids(type.members);
  size_t count = 0;
  in.List('(', ')', [&] {
    if (count++ >= members.size()) return static_cast<void>(in.SkipValue());
    CheckLiteral(in, members[count - 1]);
  });
  if (count == members.size() || count == 0) return;
  in.Fail(ReaderRule::kLiteral, in.From(begin),
          Format("this tuple has {} element{}, but its shape has {}", count, count == 1 ? "" : "s",
                 members.size()));
}

Shape CheckShapedLiteral(Parser& in, ShapeReader& shapes, uint32_t depth, Span& elements) {
  if (in.Peek() != '(') {
    const Shape shape = shapes.Read(ShapeUse::kRepeats);
    if (shape.type == kUnknownType) throw Abandoned{};
    elements.begin = in.offset();
    CheckLiteral(in, shape.type);
    return shape;
  }
  if (depth >= kMaxLiteralDepth) {
    in.Fail(ReaderRule::kLiteralDepth, {in.offset(), in.offset() + 1},
            Format("this literal is nested deeper than the limit of {}", kMaxLiteralDepth));
  }
  const uint32_t begin = in.offset();
  std::vector<Shape> members;
  in.List('(', ')',
          [&] { members.push_back(CheckShapedLiteral(in, shapes, depth + 1, elements)); });
  elements.begin = begin;
  return shapes.MakeTuple(members);
}

AttributeId AddLiteral(Parser& in, TypeId type, uint32_t begin) {
  return in.builder().Add({.kind = AttributeKind::kLiteral, .type = type, .text = in.From(begin)});
}

// Gives false at anything but a number or a truth value.
bool DecodeElement(Scanner& in, DecodedElements& out, size_t index) {
  if (in.AtWord("true") || in.AtWord("false")) {
    out.SetReal(index, in.Text(in.EatWord()) == "true" ? 1 : 0);
  } else if (const std::optional<int64_t> value = out.is_float() ? std::nullopt : in.EatInt()) {
    out.SetBits(index, static_cast<uint64_t>(*value));
  } else if (const std::optional<Number> number = EatNumber(in)) {
    out.SetReal(index, number->Value());
  } else {
    return false;
  }
  return true;
}

}  // namespace

AttributeId ReadLiteral(Parser& in, TypeId type) {
  const uint32_t begin = in.offset();
  if (type == kUnknownType) throw Abandoned{};
  CheckLiteral(in, type);
  return AddLiteral(in, type, begin);
}

AttributeId ReadShapedLiteral(Parser& in, ShapeReader& shapes) {
  Span elements;
  const TypeId type = CheckShapedLiteral(in, shapes, 0, elements).type;
  return AddLiteral(in, type, elements.begin);
}

bool DecodeLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                   std::span<double> reals) {
  if (module.types[literal.type].kind != HLOCHECK_TYPE_ARRAY) return false;
  Scanner in(module.input.bytes(), literal.text.begin);
  DecodedElements out(module, module.types[literal.type].element, ints, reals);
  for (size_t i = 0; i < out.size(); ++i) {
    while (in.Eat('{') || in.Eat('}') || in.Eat(',')) {
    }
    if (in.offset() >= literal.text.end || !DecodeElement(in, out, i)) return false;
  }
  return true;
}

}  // namespace hlocheck::hlo
