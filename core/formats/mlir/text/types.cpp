#include <charconv>

#include "core/formats/mlir/text/term_reader.h"
#include "core/formats/scanning/chunk.h"
#include "core/ir/limits.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

// `4x?x`. The digits are read here, since `0x4` would be a hexadecimal number.
std::vector<int64_t> ReadDimensions(Parser& in) {
  std::vector<int64_t> dims;
  while (Is(in.Peek(), kDigit) || in.Peek() == '?') {
    int64_t size = HLOCHECK_UNBOUNDED;
    if (!in.Eat('?')) {
      const auto [last, error] = std::from_chars(in.at(), in.end(), size);
      if (error != std::errc()) {
        in.Fail(ReaderRule::kArraySize, {in.offset(), in.Offset(last)},
                "this size does not fit in 64 bits");
      }
      in.MoveTo(last);
    }
    dims.push_back(size);
    in.Expect('x');
  }
  if (in.Peek() == '-') in.Fail(ReaderRule::kShape, in.NextToken(), "a size cannot be negative");
  return dims;
}

TypeId ReportUnknownType(Parser& in, Span word) {
  std::vector<std::string_view> names{"tensor", "tuple", "memref", "complex"};
  for (const ElementInfo& info : Elements()) names.push_back(info.mlir_name);
  // New releases bring narrow floats, which are all a letter away from each other.
  const bool is_float =
      in.Text(word).starts_with('f') && in.Text(word).find('E') != std::string::npos;
  Finding& finding = in.Report(ReaderRule::kShape, word, Format("{} is no type", in.Quote(word)));
  if (const ElementId hlo = FindElement(Dialect::kHlo, in.Text(word)); hlo != kNone) {
    finding.help = Format("MLIR calls it `{}`", Elements()[hlo].mlir_name);
  } else {
    in.builder().Suggest(finding, in.Text(word), names);
  }
  if (is_float) finding.unknown_name = in.Text(word);
  if (in.Peek() == '<') in.SkipBrackets();
  return kUnknownType;
}

// A type's spelling without the blanks that make no difference.
std::string WithoutBlanks(std::string_view text) {
  const auto is_in_word = [](char c) { return Is(c, kInWord); };
  std::string plain;
  bool is_quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    is_quoted ^= text[i] == '"' && !plain.ends_with('\\');
    const bool is_blank = !is_quoted && Is(text[i], kStartsGap) && text[i] != '/';
    if (!is_blank) {
      plain += text[i];
    } else if (!plain.empty() && i + 1 < text.size() && is_in_word(plain.back()) &&
               is_in_word(text[i + 1]) && text.starts_with('!')) {
      plain += ' ';
    }
  }
  return plain;
}

}  // namespace

TypeId TermReader::ReadType() {
  if (!in_.At("tensor<")) return ReadUncachedType();
  constexpr ptrdiff_t kLongestCached = 128;
  const char* close = FindByte(in_.at(), in_.at() + kLongestCached,
                               [](Chunk bytes) { return (bytes == '>') | (bytes == 0); });
  if (*close != '>') return ReadUncachedType();
  const Span spelling{in_.offset(), in_.Offset(close + (close[1] == '>' ? 2 : 1))};
  if (const TypeId* known = known_types_.Find(spelling)) {
    in_.Seek(spelling.end);
    return *known;
  }
  const TypeId type = ReadUncachedType();
  if (type != kUnknownType && in_.last_end() == spelling.end) known_types_.Add(spelling, type);
  return type;
}

TypeId TermReader::ReadUncachedType() {
  const Parser::Nested nested(in_);
  const uint32_t begin = in_.offset();
  if (in_.Peek() == '!') return ReadDialectType();
  if (in_.Peek() == '(') {
    Signature signature;
    ReadSignature(signature);
    return in_.types().Function(signature.inputs, signature.results);
  }
  if (in_.PeekWord().empty() || (in_.AtLineStart() && AtOp(in_))) in_.Unexpected("a type");
  const Span span = in_.EatWord();
  const std::string_view word = in_.Text(span);
  if (word == "tensor" || word == "memref") return ReadShaped(begin, word == "memref");
  if (word == "tuple") return ReadGroup(begin, false);
  if (word == "complex") {
    in_.Expect('<');
    const TypeId part = ReadType();
    in_.Expect('>');
    return in_.types().Complex(part, in_.From(begin));
  }
  if (word == "vector") in_.SkipBrackets();
  if (word == "vector" || word == "none") {
    return in_.types().Opaque(WithoutBlanks(in_.Text(in_.From(begin))));
  }
  const TypeId scalar = in_.types().Scalar(word);
  return scalar != kNone ? scalar : ReportUnknownType(in_, span);
}

TypeId TermReader::ReadShaped(uint32_t begin, bool is_buffer) {
  in_.Expect('<');
  const bool is_unranked = in_.Eat('*');
  if (is_unranked) in_.Expect('x');
  const std::vector<int64_t> dims = is_unranked ? std::vector<int64_t>() : ReadDimensions(in_);
  const TypeId element = ReadType();
  AttributeId encoding = kNone;
  bool is_whole = true;
  const uint32_t encoding_begin = in_.After(1).offset();
  while ((is_buffer || (encoding == kNone && !is_unranked && is_whole)) && in_.Eat(',')) {
    const bool is_first = encoding == kNone;
    encoding = ReadAttribute();
    is_whole &= encoding != kNone;
    if (is_whole &&
        (!is_first || (in_.attributes().SubkindOf(encoding) != Subkind::kBounds &&
                       in_.module().attributes[encoding].kind != AttributeKind::kOpaque))) {
      encoding = OpaqueFrom(encoding_begin);
    }
  }
  in_.Expect('>');
  const Span where = in_.From(begin);
  if (!is_whole) return kUnknownType;
  if (is_unranked) {
    return is_buffer ? in_.types().Opaque(WithoutBlanks(in_.Text(where)))
                     : in_.types().Unranked(element, where);
  }
  return is_buffer ? in_.types().Buffer(dims, element, encoding, where)
                   : in_.types().Tensor(dims, element, encoding, where);
}

TypeId TermReader::ReadGroup(uint32_t begin, bool is_future) {
  std::vector<TypeId> members;
  Scanner inner = in_;
  // The usual way to nest too deeply is named by its own limit, before that of all nesting.
  for (uint32_t depth = 1; inner.Eat('<') && inner.EatWord("tuple"); ++depth) {
    if (depth == kMaxTupleDepth) {
      in_.Fail(ReaderRule::kTupleDepth, in_.From(begin),
               Format("tuples are nested more than {} deep", kMaxTupleDepth));
    }
  }
  in_.List('<', '>', [&] { members.push_back(ReadType()); });
  return is_future ? in_.types().Future(members, in_.From(begin))
                   : in_.types().Tuple(members, in_.From(begin));
}

// `<i8<-127:127>:f32:0, {0.5:1, 0.25}>`
TypeId TermReader::ReadQuantized(uint32_t begin) {
  const Scanner start = in_;
  const auto as_opaque = [&] {
    in_.MoveTo(start.at());
    in_.SkipBrackets();
    return in_.types().Opaque(in_.Text(in_.From(begin)));
  };
  in_.Expect('<');
  const std::string_view storage = in_.Text(in_.PeekWord());
  if (storage.starts_with('f')) return as_opaque();
  const bool is_short = storage.starts_with('u') && !storage.starts_with("ui");
  const std::optional<IntegerType> integer =
      IntegerTypeNamed(is_short ? "ui" + std::string(storage.substr(1)) : std::string(storage));
  if (!integer || integer->sign == IntegerType::kSigned) {
    in_.Unexpected("a storage type such as `i8` or `u8`");
  }
  in_.EatWord();
  Quantization parameters;
  parameters.storage_bits = integer->bits;
  parameters.is_signed = integer->sign != IntegerType::kUnsigned;
  if (in_.Eat('<')) {
    parameters.storage_min = in_.ExpectInt();
    in_.Expect(':');
    parameters.storage_max = in_.ExpectInt();
    in_.Expect('>');
  }
  in_.Expect(':');
  parameters.expressed = ReadType();
  if (in_.Eat(':')) {
    if (in_.Peek() == '{') return as_opaque();  // It is quantized by blocks.
    parameters.dimension = in_.ExpectInt();
  }
  in_.Expect(',');
  if (parameters.dimension) in_.Expect('{');
  do {
    parameters.scales.push_back(in_.ExpectFloat());
    parameters.zero_points.push_back(in_.Eat(':') ? in_.ExpectInt() : 0);
  } while (parameters.dimension && in_.Eat(','));
  if (parameters.dimension) in_.ExpectListEnd('}');
  in_.Expect('>');
  return in_.types().Quantized(parameters, in_.From(begin));
}

TypeId TermReader::ReadDialectType() {
  const uint32_t begin = in_.offset();
  const Span span = in_.EatName('!');
  if (span.empty()) in_.Unexpected("a type");
  const std::string_view name = in_.Text(span);
  const bool has_body = in_.Peek() == '<' && in_.offset() == span.end;
  if (!has_body && name.find('.') == std::string_view::npos) {
    const TypeId type = MeaningOf(type_aliases_, span);
    return type == kNone ? kUnknownType : type;
  }
  if (name.starts_with("vhlo.") && name.ends_with("_v1")) {
    if (const auto type = ReadVhloType(begin, name.substr(5, name.size() - 8))) return *type;
  }
  if ((name == "stablehlo.token" || name == "mhlo.token") && !has_body) return in_.types().Token();
  if (name == "stablehlo.future") return ReadGroup(begin, true);
  if (name == "quant.uniform") return ReadQuantized(begin);
  if (has_body) in_.SkipBrackets();
  const Span whole = in_.From(begin);
  if (in_.Text(whole) == "!stablehlo<token>") return in_.types().Token();
  if (!IsOfKnownDialect(name) || name.starts_with("mhlo")) {
    return in_.types().Opaque(WithoutBlanks(in_.Text(whole)));
  }
  constexpr std::array<std::string_view, 2> kNames{"stablehlo.token", "stablehlo.future"};
  in_.builder().Suggest(in_.builder().ReportUnknown(ReaderRule::kShape, whole, name,
                                                    Format("{} is no type", in_.Quote(whole))),
                        name, kNames, "!");
  return kUnknownType;
}

void TermReader::ReadTypes(std::vector<TypeId>& types) {
  do {
    types.push_back(ReadType());
  } while (in_.Eat(','));
}

void TermReader::ReadResultTypes(Signature& signature) {
  const uint32_t begin = in_.offset();
  if (in_.Peek() == '(') {
    in_.List('(', ')', [&] { signature.results.push_back(ReadType()); });
  } else {
    signature.results.push_back(ReadType());
  }
  signature.results_span = in_.From(begin);
}

void TermReader::ReadSignature(Signature& signature) {
  if (in_.Peek() != '(') in_.Unexpected("`(operand types) -> result types`");
  in_.List('(', ')', [&] { signature.inputs.push_back(ReadType()); });
  in_.Expect("->");
  ReadResultTypes(signature);
}

}  // namespace hlocheck::stablehlo
