#include "core/formats/mlir/text/parser.h"

#include <algorithm>
#include <utility>

#include "core/formats/mlir/text/numbers.h"
#include "core/ir/limits.h"
#include "core/ir/locate.h"
#include "core/ir/type_text.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {

Parser::Parser(Builder& builder, Assembler& assembler)
    : Scanner(builder.module().input.bytes(), ByteOrderMarkSize(builder.module().input.bytes())),
      builder_(builder),
      assembler_(assembler) {}

Parser::Nested::Nested(Parser& in) : depth_(in.depth_) {
  if (depth_ > kMaxAttributeDepth) {
    in.Fail(ReaderRule::kAttributeDepth, in.NextToken(),
            Format("this is nested more than {} deep", kMaxAttributeDepth));
  }
  ++depth_;
}

void Parser::Fail(ReaderRule rule, Span span, std::string message) {
  Report(rule, span, std::move(message));
  throw Abandoned{};
}

std::string Parser::Quote(Span span) const { return Excerpt(Text(span)); }

std::string Parser::QuoteType(TypeId type) const {
  constexpr size_t kMostMembers = 16;
  return Format("`{}`", TypeText(builder_.module(), type, kNone, kMostMembers));
}

Span Parser::NextToken() const {
  Scanner ahead = *this;
  ahead.SkipToken();
  return ahead.From(offset());
}

void Parser::ReportUnexpected(std::string_view wanted) {
  if (std::exchange(last_unexpected_, offset()) == offset()) return;
  // A word that means nothing has likely swallowed what is missing, as in `tensor4xf32>`.
  if (const std::vector<Finding>& findings = module().findings;
      !findings.empty() && findings.back().span.end == last_end() && !AtEnd()) {
    return;
  }
  const auto report = [&](Span span, std::string_view found) {
    Report(ReaderRule::kUnexpected, span, Format("expected {}, but found {}", wanted, found));
  };
  const Span last_byte{std::max(last_end(), 1U) - 1, last_end()};
  if (AtEnd()) return report(last_byte, "the end of the file");
  if (AtLineStart() && (Peek() == '}' || AtOp(*this)) && wanted != "an op") {
    return report(last_byte, "the end of the line");
  }
  if (const auto byte = static_cast<uint8_t>(Peek()); byte < ' ' || byte == 0x7f) {
    return report(NextToken(), Format("the byte {:#04x}", byte));
  }
  report(NextToken(), Quote(NextToken()));
}

void Parser::Unexpected(std::string_view wanted) {
  ReportUnexpected(wanted);
  throw Abandoned{};
}

void Parser::UnexpectedInsteadOf(std::string_view text, bool or_comma) {
  Unexpected(Format("{}`{}`", or_comma ? "`,` or " : "", text));
}

int64_t Parser::ExpectInt() {
  if (Peek() == 't' || Peek() == 'f') {
    if (AtWord("true") || AtWord("false")) return ExpectBool() ? 1 : 0;
  }
  Scanner ahead = *this;
  const Number number = EatNumber(ahead);
  if (!number.is_integer()) Unexpected("an integer");
  Seek(number.span.end);
  if (number.is_huge || number.magnitude > uint64_t{INT64_MAX} + (number.is_negative ? 1 : 0)) {
    Fail(ReaderRule::kAttributeValue, number.span,
         Format("{} does not fit in 64 bits", Quote(number.span)));
  }
  return number.AsInteger();
}

double Parser::ExpectFloat() {
  const Number number = EatNumber(*this);
  if (number.kind == Number::kAbsent) Unexpected("a number");
  NumberSummary summary;
  summary.Add(number);
  if (!summary.Suits(*this, element::kF64, ReaderRule::kAttributeValue)) throw Abandoned{};
  return number.AsReal(module(), element::kF64);
}

bool Parser::ExpectBool() {
  if (EatWord("true")) return true;
  if (!EatWord("false")) Unexpected("`true` or `false`");
  return false;
}

Quoted Parser::ExpectString() {
  if (Peek() != '"') Unexpected("a string");
  Quoted quoted;
  const char* close = StringEnd(&quoted.has_escapes);
  if (close == nullptr) {
    Fail(ReaderRule::kUnexpected, {offset(), offset() + 1},
         "this string is not closed on its line");
  }
  quoted.text = {offset() + 1, Offset(close) - 1};
  MoveTo(close);
  const std::string_view text = quoted.has_escapes ? Text(quoted.text) : "";
  for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
    const char* next = &text[at + 1];
    if (*next == '"' || *next == '\\' || *next == 'n' || *next == 't' ||
        (Is(next[0], kHexDigit) && Is(next[1], kHexDigit))) {
      continue;
    }
    Fail(ReaderRule::kUnexpected, {Offset(next) - 1, Offset(next) + 1},
         R"(a backslash must be followed by `"`, `\`, `n`, `t` or two hexadecimal digits)");
  }
  return quoted;
}

AttributeId Parser::StringAttribute() {
  const Quoted quoted = ExpectString();
  return builder_.Add(
      {.kind = AttributeKind::kString, .encoding = quoted.has_escapes, .text = quoted.text});
}

AttributeId Parser::SymbolAttribute(AttributeKind kind) {
  if (Peek() != '@' || (at()[1] != '"' && !Is(at()[1], kStartsWord))) {
    Unexpected("a name such as `@f`");
  }
  Advance(1);
  if (Peek() != '"') return builder_.AddString(EatWord(), kind);
  const Quoted quoted = ExpectString();
  return builder_.AddString(quoted.has_escapes
                                ? builder_.AddText(module().details->Unescape(Text(quoted.text)))
                                : quoted.text,
                            kind);
}

void Parser::SkipBrackets() {
  constexpr std::string_view kOpening = "<[({";
  constexpr std::string_view kClosing = ">])}";
  std::string wanted;
  do {
    if (const size_t opened = kOpening.find(Peek()); opened != std::string_view::npos) {
      if (!At("<=") || wanted.empty()) wanted += kClosing[opened];
    } else if (wanted.empty()) {
      Unexpected("`<`");
    } else if (Peek() == wanted.back()) {
      wanted.pop_back();
    } else if (AtEnd() || (kClosing.find(Peek()) != std::string_view::npos && !At(">=")) ||
               (Peek() == '%' && AtLineStart() && AtOp(*this))) {
      UnexpectedInsteadOf({&wanted.back(), 1}, false);
    }
    SkipToken();
  } while (!wanted.empty());
}

std::span<const int64_t> Parser::IntList() {
  ints_.clear();
  List('[', ']', [&] { ints_.push_back(ExpectInt()); });
  return ints_;
}

}  // namespace hlocheck::stablehlo
