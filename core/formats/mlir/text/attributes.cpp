#include <algorithm>

#include "core/formats/mlir/literals.h"
#include "core/formats/mlir/text/numbers.h"
#include "core/formats/mlir/text/term_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

// As MLIR reads it: `255 : i8` is -1.
int64_t IntegerValue(const Module& module, const Number& number, ElementId element) {
  const Element& record = module.elements[element];
  if (record.kind != HLOCHECK_ELEMENT_SIGNED) return number.AsInteger();
  const unsigned spare = 64U - record.bits;
  return static_cast<int64_t>(static_cast<uint64_t>(number.AsInteger()) << spare) >> spare;
}

}  // namespace

AttributeId TermReader::OpaqueFrom(uint32_t begin) {
  return in_.builder().AddString(in_.From(begin), AttributeKind::kOpaque);
}

AttributeId TermReader::ReadAttribute() {
  const Parser::Nested nested(in_);
  const uint32_t begin = in_.offset();
  switch (in_.Peek()) {
    case '[':
      return in_.ListAttribute('[', ']', Subkind::kList, [&] { return ReadAttribute(); });
    case '{':
      return ReadDictionary();
    case '#':
      return ReadHashAttribute();
    case '"': {
      const AttributeId string = in_.StringAttribute();
      if (in_.Eat(':')) ReadType();
      return string;
    }
    case '@': {
      const AttributeId symbol = in_.SymbolAttribute();
      if (!in_.At("::")) return symbol;
      while (in_.Eat("::")) in_.SymbolAttribute();
      return OpaqueFrom(begin);
    }
    case '(': {
      Signature signature;
      ReadSignature(signature);
      return in_.attributes().FunctionType(signature.inputs, signature.results);
    }
    default:
      return in_.Peek() == '-' || Is(in_.Peek(), kDigit) ? ReadNumber() : ReadKeywordAttribute();
  }
}

AttributeId TermReader::ReadKeywordAttribute() {
  const uint32_t begin = in_.offset();
  const std::string_view word = in_.Text(in_.PeekWord());
  if (word == "dense") return ReadDense();
  if (word == "array") return ReadArray();
  if (word == "true" || word == "false") return in_.builder().AddBool(in_.ExpectBool());
  if (in_.EatWord("unit")) return in_.attributes().Unit();
  if (EatLocation() != kNone) return OpaqueFrom(begin);
  if (in_.EatWord("dense_resource") || in_.EatWord("sparse")) return ReadElided(begin);
  if (word == "affine_map" || word == "affine_set" || word == "strided" || word == "distinct") {
    in_.EatWord();
    if (word == "distinct") in_.IntList();
    in_.SkipBrackets();
    return OpaqueFrom(begin);
  }
  const bool is_type = in_.Peek() == '!' || word == "tensor" || word == "tuple" ||
                       word == "memref" || word == "complex" || word == "vector" ||
                       word == "none" || in_.types().Scalar(word) != kNone;
  if (!is_type) in_.Unexpected("an attribute's value");
  const TypeId type = ReadType();
  return type == kUnknownType ? kNone : in_.builder().AddType(type);
}

AttributeId TermReader::ReadNumber() {
  const Number number = EatNumber(in_);
  if (number.kind == Number::kAbsent) in_.Unexpected("a number");
  const Module& module = in_.module();
  ElementId element = number.kind == Number::kFloat ? element::kF64 : element::kS64;
  if (in_.Eat(':')) {
    const uint32_t begin = in_.offset();
    const TypeId type = ReadType();
    if (type == kUnknownType) return kNone;
    element = in_.types().AsElement(type);
    if (!IsNumeric(module, element)) {
      in_.Report(ReaderRule::kAttributeValue, in_.From(begin),
                 Format("a number's type is an integer or a float, not {}", in_.QuoteType(type)));
      return kNone;
    }
  }
  NumberSummary summary;
  summary.Add(number);
  if (!summary.Suits(in_, element, ReaderRule::kAttributeValue)) return kNone;
  if (number.kind == Number::kFloat || module.elements[element].kind == HLOCHECK_ELEMENT_FLOAT) {
    return in_.attributes().Float(number.AsReal(module, element), element);
  }
  return in_.attributes().Integer(IntegerValue(module, number, element), element);
}

// `array<i64: 1, 2>`
AttributeId TermReader::ReadArray() {
  const uint32_t begin = in_.offset();
  in_.EatWord();
  in_.Expect('<');
  const uint32_t type_begin = in_.offset();
  const TypeId type = ReadType();
  if (type == kUnknownType) throw Abandoned{};
  const Module& module = in_.module();
  const ElementId element = in_.types().AsElement(type);
  if (!IsNumeric(module, element) ||
      (element != element::kPred && module.elements[element].bits % 8 != 0)) {
    in_.Fail(ReaderRule::kAttributeValue, in_.From(type_begin),
             Format("an array holds `i1` or numbers of whole bytes, not {}", in_.QuoteType(type)));
  }
  NumberSummary summary;
  ints_.clear();
  for (bool has_more = in_.Eat(':'); has_more; has_more = in_.Eat(',')) {
    const Number number = EatNumber(in_);
    if (number.kind == Number::kAbsent) in_.Unexpected("a number");
    summary.Add(number);
    ints_.push_back(IntegerValue(module, number, element));
  }
  in_.ExpectListEnd('>');
  if (!summary.Suits(in_, element, ReaderRule::kAttributeValue)) return kNone;
  if (module.elements[element].kind == HLOCHECK_ELEMENT_FLOAT) return OpaqueFrom(begin);
  return in_.attributes().IntArray(ints_, element);
}

// `#alias`, `#dialect.mnemonic<...>` or `#dialect<mnemonic ...>`
AttributeId TermReader::ReadHashAttribute() {
  const uint32_t begin = in_.offset();
  const Span span = in_.EatName('#');
  if (span.empty()) in_.Unexpected("an attribute's value");
  const std::string_view name = in_.Text(span);
  const bool has_body = in_.Peek() == '<' && in_.offset() == span.end;
  const size_t dot = name.find('.');
  const bool is_wrapped = dot == std::string_view::npos;
  if (is_wrapped && !has_body) return MeaningOf(attribute_aliases_, span);
  if (name == "complex.number" && in_.Eat("<:")) {
    const TypeId part = ReadType();
    in_.ExpectFloat();
    in_.Expect(',');
    in_.ExpectFloat();
    in_.Expect('>');
    if (in_.Eat(':')) ReadType();
    const Span where = in_.From(begin);
    const TypeId type = in_.types().Tensor({}, in_.types().Complex(part, where), kNone, where);
    return in_.builder().Add({AttributeKind::kLiteral, kElidedLiteral, type, {.text = where}});
  }

  if (!IsOfKnownDialect(name)) {
    if (has_body) in_.SkipBrackets();
    if (in_.Eat(':')) ReadType();
    return OpaqueFrom(begin);
  }
  const std::string_view dialect = name.substr(0, dot);
  // Early releases of MHLO quote what they wrap: `#mhlo<"precision DEFAULT">`.
  const bool is_quoted = is_wrapped && dialect == "mhlo" && in_.At("<\"");
  const Span wrapped = in_.After(is_quoted ? 2 : 1).PeekWord();
  const std::string_view mnemonic = is_wrapped ? in_.Text(wrapped) : name.substr(dot + 1);
  const Scanner body = in_;
  if (is_wrapped) in_.Seek(wrapped.end);
  std::optional<AttributeId> value;
  if (dialect == "vhlo") {
    if (mnemonic.ends_with("_v1"))
      value = ReadVhloAttribute(mnemonic.substr(0, mnemonic.size() - 3));
  } else if (const Subkind subkind = SubkindOfMnemonic(dialect, mnemonic);
             subkind != Subkind::kOther) {
    // MHLO has two enumerations that it does not wrap: `#mhlo.rng_algorithm<PHILOX>`.
    const bool has_brackets = !is_wrapped && dialect == "mhlo" && IsEnumeration(subkind) &&
                              subkind != Subkind::kResultAccuracyMode && in_.Eat('<');
    value = ReadBody(*this, subkind);
    if (has_brackets) in_.Expect('>');
  } else if (name == "mhlo.ragged_dot") {
    value = ReadNestedRaggedDot(*this);
  } else if (dialect == "stablehlo" || dialect == "mhlo") {
    value = ReadVariant(*this, mnemonic);
  }
  if (value) {
    if (is_quoted) in_.Expect('"');
    if (is_wrapped) in_.Expect('>');
    return *value;
  }
  // MHLO's other attributes are for XLA's own use, and no check needs them.
  if (dialect != "mhlo") {
    in_.builder().ReportUnknown(
        ReaderRule::kUnknownAttribute, in_.From(begin), mnemonic,
        Format("the `{}` dialect has no attribute `{}`", dialect, mnemonic));
  }
  in_.Seek(body.last_end());
  if (has_body) in_.SkipBrackets();
  return OpaqueFrom(begin);
}

// Equal spellings share one attribute, so that plugins can judge each sharding once.
AttributeId TermReader::ReadSharding() {
  const char* last = nullptr;
  if (in_.Peek() == '"') {
    last = in_.StringEnd();
  } else if (in_.At("#sdy.")) {
    constexpr ptrdiff_t kLongestCached = 512;
    const char* limit = in_.at() + std::min(kLongestCached, in_.end() - in_.at());
    int depth = 0;
    for (const char* at = in_.at(); at < limit && last == nullptr; ++at) {
      if (*at == '<') ++depth;
      if (*at == '>' && --depth == 0) last = at + 1;
    }
  }
  if (last == nullptr || (*last != ',' && *last != '}')) return ReadAttribute();
  const Span spelling{in_.offset(), in_.Offset(last)};
  if (const AttributeId* known = known_shardings_.Find(spelling)) {
    in_.MoveTo(last);
    return *known;
  }
  const AttributeId value = ReadAttribute();
  if (value != kNone && in_.last_end() == spelling.end) known_shardings_.Add(spelling, value);
  return value;
}

void TermReader::ReadEntries(const Parser::Stacked& entries) {
  in_.List('{', '}', [&] {
    const uint32_t begin = in_.offset();
    Span name = in_.PeekWord();
    if (in_.Peek() == '"') {
      const Quoted quoted = in_.ExpectString();
      name = quoted.has_escapes
                 ? in_.builder().AddText(in_.module().details->Unescape(in_.Text(quoted.text)))
                 : quoted.text;
      if (name.empty()) in_.Fail(ReaderRule::kUnexpected, in_.From(begin), "this name is empty");
    } else if (in_.EatWord().empty()) {
      in_.Unexpected("an attribute's name");
    }
    const KeyId key = in_.builder().InternKey(name);
    const bool is_sharding = in_.module().Text(name).ends_with(".sharding");
    const AttributeId value = !in_.Eat('=') ? in_.attributes().Unit()
                              : is_sharding ? ReadSharding()
                                            : ReadAttribute();
    entries.Push({key, value, in_.From(begin)});
  });
  if (entries.entries().size() < 2) return;
  key_marks_.resize(key::kCount + in_.module().own_key_names.size());
  ++dictionaries_;
  for (const Entry& entry : entries.entries()) {
    if (std::exchange(key_marks_[entry.key], dictionaries_) != dictionaries_) continue;
    in_.Report(ReaderRule::kRepeatedAttribute, entry.span,
               Format("`{}` is given twice", in_.module().KeyName(entry.key)));
  }
}

void TermReader::ReadEntries(std::vector<Entry>& entries) {
  const Parser::Stacked read(in_);
  ReadEntries(read);
  entries.insert(entries.end(), read.entries().begin(), read.entries().end());
}

AttributeId TermReader::ReadDictionary() {
  const uint32_t begin = in_.offset();
  const Parser::Stacked read(in_);
  ReadEntries(read);
  return in_.attributes().Dictionary(read.entries(), in_.From(begin));
}

}  // namespace hlocheck::stablehlo
