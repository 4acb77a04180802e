// Custom syntax, by the forms of core/ir/mlir_ops.def.
#include <algorithm>
#include <charconv>

#include "core/formats/mlir/literals.h"
#include "core/formats/mlir/text/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

// Whether the optional part that `form` starts with is there, by the words that begin it.
bool AtOptionalPart(Scanner in, std::string_view form) {
  if (form.starts_with('$')) return !in.PeekWord().empty();
  for (std::string_view word = TakeWord(form); word[0] != '$' && word != "=";
       word = TakeWord(form)) {
    if (!(Is(word[0], kStartsWord) ? in.EatWord(word) : in.Eat(word))) return false;
  }
  return true;
}

}  // namespace

// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`
AttributeId CodeReader::ReadDotDimensions() {
  Builder& builder = in_.builder();
  const auto read_pair = [&] {
    const AttributeId left = builder.AddIntList(in_.IntList());
    in_.Expect("x");
    return std::pair(left, builder.AddIntList(in_.IntList()));
  };
  std::pair<AttributeId, AttributeId> batching;
  if (in_.EatKey("batching_dims")) {
    batching = read_pair();
    in_.Expect(',');
  } else {
    batching.first = batching.second = builder.AddIntList({});
  }
  in_.ExpectKey("contracting_dims");
  const auto [left, right] = read_pair();
  return in_.attributes().Record(Subkind::kDot, {batching.first, batching.second, left, right});
}

// An attribute without what its op already tells: its type, or its dialect and mnemonic.
AttributeId CodeReader::ReadBareAttribute(const AttributeInfo& info) {
  if (in_.Peek() == '#' || in_.AtWord("array")) return terms_.ReadAttribute();
  AttributeMaker& maker = in_.attributes();
  const uint32_t begin = in_.offset();
  switch (info.subkind) {
    case Subkind::kBool:
      return in_.builder().AddBool(in_.ExpectBool());
    case Subkind::kI64:
      return maker.Integer(in_.ExpectInt(), element::kS64);
    case Subkind::kI32:
      if (const int64_t value = in_.ExpectInt(); value >= INT32_MIN && value <= UINT32_MAX) {
        return maker.Integer(static_cast<int32_t>(value), element::kS32);
      }
      in_.Fail(ReaderRule::kAttributeValue, in_.From(begin), "this does not fit in 32 bits");
    case Subkind::kI64Array:
      return maker.IntArray(in_.IntList(), element::kS64);
    case Subkind::kString:
      return info.id == "sym_name" || info.id == "call_target_name"
                 ? in_.SymbolAttribute(AttributeKind::kString)
                 : in_.StringAttribute();
    case Subkind::kSymbol:
      return in_.SymbolAttribute();
    case Subkind::kConv:
      return ReadConvolutionLayout(in_);
    case Subkind::kDot:
      return ReadDotDimensions();
    case Subkind::kPrecision:
      return in_.ListAttribute('[', ']', Subkind::kList,
                               [&] { return ReadBody(terms_, info.subkind); });
    case Subkind::kShardingPerValue:
      return ReadShardings(terms_);
    default:
      return ReadBody(terms_, info.subkind);
  }
}

// `[0:4, 1:8:2]`
void CodeReader::ReadSlice(Draft& draft) {
  const uint32_t begin = in_.offset();
  std::array<std::vector<int64_t>, 3> parts;
  in_.List('[', ']', [&] {
    parts[0].push_back(in_.ExpectInt());
    in_.Expect(':');
    parts[1].push_back(in_.ExpectInt());
    parts[2].push_back(in_.Eat(':') ? in_.ExpectInt() : 1);
  });
  std::string_view names = "start_indices limit_indices strides";
  for (const std::vector<int64_t>& part : parts) {
    AddAttribute(draft, TakeWord(names), in_.attributes().IntArray(part, element::kS64), begin);
  }
}

// `{stride = [1], pad = [[0, 1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]}`
void CodeReader::ReadWindow(Draft& draft) {
  constexpr std::array<std::string_view, 5> kWords{"stride", "pad", "lhs_dilate", "rhs_dilate",
                                                   "reverse"};
  constexpr std::array<std::string_view, 5> kNames{"window_strides", "padding", "lhs_dilation",
                                                   "rhs_dilation", "window_reversal"};
  std::array<bool, 5> is_seen{};
  in_.Expect('{');
  do {
    if (in_.Peek() == '}') break;
    const Span word = in_.PeekWord();
    const size_t index = std::ranges::find(kWords, in_.Text(word)) - kWords.begin();
    if (index == kWords.size())
      in_.Unexpected("`stride`, `pad`, `lhs_dilate`, `rhs_dilate` or `reverse`");
    if (std::exchange(is_seen[index], true)) {
      in_.Fail(ReaderRule::kRepeatedAttribute, word, Format("{} is given twice", in_.Quote(word)));
    }
    in_.ExpectKey(kWords[index]);
    if (kWords[index] != "pad") {
      const ElementId type = kWords[index] == "reverse" ? element::kPred : element::kS64;
      AddAttribute(draft, kNames[index], in_.attributes().IntArray(in_.IntList(), type),
                   word.begin);
      continue;
    }
    const uint32_t first = in_.offset();
    std::array<int64_t, 2> dims{0, 2};
    in_.List('[', ']', [&] {
      const uint32_t begin = in_.offset();
      if (in_.IntList().size() != 2) {
        in_.Fail(ReaderRule::kAttributeValue, in_.From(begin),
                 "a dimension's padding is `[low, high]`");
      }
      ++dims[0];
    });
    const TypeId type = in_.builder().InternType({.element = element::kS64, .dims = dims});
    AddAttribute(draft, kNames[index],
                 in_.builder().Add(
                     {AttributeKind::kLiteral, kNumberLiteral, type, {.text = in_.From(first)}}),
                 word.begin);
  } while (in_.Eat(','));
  in_.ExpectListEnd('}');
}

// `e5m10`
void CodeReader::ReadFloatFormat(Draft& draft) {
  const Span word = in_.PeekWord();
  const char* at = in_.at();
  std::array<int32_t, 2> bits{};
  for (const size_t i : {0U, 1U}) {
    const bool has_letter = *at == "em"[i] && Is(at[1], kDigit);
    const auto [last, error] = std::from_chars(at + 1, SkipAll(at + 1, kDigit), bits[i]);
    if (!has_letter || error != std::errc()) in_.Unexpected("a format such as `e5m10`");
    at = last;
  }
  if (in_.Offset(at) != word.end) in_.Unexpected("a format such as `e5m10`");
  in_.EatWord();
  AddAttribute(draft, "exponent_bits", in_.attributes().Integer(bits[0], element::kS32),
               word.begin);
  AddAttribute(draft, "mantissa_bits", in_.attributes().Integer(bits[1], element::kS32),
               word.begin);
}

void CodeReader::ReadPart(Draft& draft, std::string_view part) {
  if (part == "<constant>") return ReadConstant(draft);
  if (part == "<reduce>") return ReadReduce(draft);
  if (part == "<function>") return ReadFunction(draft);
  if (part == "<slice>") return ReadSlice(draft);
  if (part == "<window>") return ReadWindow(draft);
  if (part == "<while>") return ReadWhile(draft);
  if (part == "<module>") return ReadModule(draft);
  if (part == "<scan>") return ReadScan(draft);
  if (part == "<float-format>") return ReadFloatFormat(draft);
  if (part == "<body>") {
    in_.List('(', ')', [&] { draft.arguments.push_back(ReadArgument()); });
    ReadRegion(draft, RegionStyle::kImplicitReturn);
  } else if (part == "<regions>") {
    if (in_.Peek() == '(') ReadRegionList(draft);
  } else if (part == "<rng-state>") {
    constexpr std::array<int64_t, 1> kWords{2};
    draft.signature.results.push_back(
        in_.builder().InternType({.element = element::kU64, .dims = kWords}));
  } else {  // <cast>
    ReadUses(draft);
    ReadTypes(draft, "operands");
    in_.Expect("to");
    terms_.ReadTypes(draft.signature.results);
    if (in_.Peek() == '{') terms_.ReadEntries(draft.attributes);
  }
}

void CodeReader::ReadForm(Draft& draft, const OpInfo& info) {
  uint32_t key = kNone;  // Where the word before an `=` began.
  for (std::string_view form = info.form; !form.empty();) {
    const std::string_view word = TakeWord(form);
    if (word == "%") {
      draft.uses.push_back(ExpectUse());
    } else if (word == "%*") {
      ReadUses(draft);
    } else if (word == "%,") {
      for (; in_.Peek() == '%'; in_.Expect(',')) draft.uses.push_back(ExpectUse());
    } else if (word == "{}") {
      if (in_.Peek() == '{') terms_.ReadEntries(draft.attributes);
    } else if (word[0] == ':') {
      ReadTypes(draft, word.substr(1));
    } else if (word[0] == '$') {
      const AttributeInfo& attribute = *FindAttributeOf(info, word.substr(1));
      const uint32_t begin = std::min(std::exchange(key, kNone), in_.offset());
      AddAttribute(draft, attribute.name(), ReadBareAttribute(attribute), begin);
    } else if (word == "[?") {
      if (!AtOptionalPart(in_, form)) form.remove_prefix(form.find("?]"));
    } else if (word[0] == '<' && word.size() > 1) {
      key = kNone;
      ReadPart(draft, word);
    } else if (word != "?]") {
      if (Is(word[0], kStartsWord)) key = in_.offset();
      in_.Expect(word);
    }
  }
}

}  // namespace hlocheck::stablehlo
