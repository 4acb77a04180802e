#include "core/formats/hlo/text/parser.h"

#include <algorithm>
#include <utility>

#include "core/formats/hlo/text/escapes.h"
#include "core/formats/hlo/text/landmarks.h"
#include "core/ir/locate.h"
#include "core/support/format.h"

namespace hlocheck::hlo {

Parser::Parser(Builder& builder)
    : Scanner(builder.module().input.bytes(), ByteOrderMarkSize(builder.module().input.bytes())),
      builder_(builder) {}

void Parser::Fail(ReaderRule rule, Span span, std::string message) {
  Report(rule, span, std::move(message));
  throw Abandoned{};
}

Span Parser::NextToken() const {
  Scanner ahead = *this;
  ahead.SkipToken();
  return ahead.From(offset());
}

Finding& Parser::ReportUnexpected(std::string_view wanted) {
  const auto report = [&](Span span, std::string_view found) -> Finding& {
    return Report(ReaderRule::kUnexpected, span,
                  Format("expected {}, but found {}", wanted, found));
  };
  if (last_string_.end == last_end() && Text(last_string_).find('\n') != std::string_view::npos) {
    return Report(ReaderRule::kUnexpected, {last_string_.begin, last_string_.begin + 1},
                  "this string is not closed on its line");
  }
  if (At("/*")) {
    return Report(ReaderRule::kUnexpected, {offset(), offset() + 2}, "this comment is not closed");
  }
  const Span last_byte{std::max(last_end(), 1U) - 1, last_end()};
  if (AtEnd()) return report(last_byte, "the end of the file");
  if (AtLineStart() && (Peek() == '}' || AtOp(*this) || AtComputation(*this))) {
    return report(last_byte, "the end of the line");
  }
  if (const auto byte = static_cast<uint8_t>(Peek()); byte < ' ' || byte == 0x7f) {
    return report(NextToken(), Format("the byte {:#04x}", byte));
  }
  return report(NextToken(), Quote(NextToken()));
}

void Parser::Unexpected(std::string_view wanted) {
  ReportUnexpected(wanted);
  throw Abandoned{};
}

void Parser::UnexpectedInsteadOf(char c, bool or_comma) {
  Unexpected(Format("{}`{}`", or_comma ? "`,` or " : "", c));
}

void Parser::UnexpectedInsteadOf(std::string_view text) { Unexpected(Format("`{}`", text)); }

Span Parser::ExpectSpacedKey(std::string_view wanted) {
  const Span key = PeekWord();
  if (key.empty() || After(key.size()).Peek() != '=' || AtOp(*this)) Unexpected(wanted);
  Report(ReaderRule::kUnexpected, key, Format("no space may stand between {} and `=`", Quote(key)));
  EatWord();
  Eat('=');
  return key;
}

int64_t Parser::ExpectInt32() {
  const uint32_t begin = offset();
  const int64_t value = ExpectInt();
  if (value != static_cast<int32_t>(value)) {
    Fail(ReaderRule::kAttributeValue, From(begin), Format("{} does not fit in 32 bits", value));
  }
  return value;
}

bool Parser::ExpectBool() {
  if (EatWord("true")) return true;
  if (!EatWord("false")) Unexpected("`true` or `false`");
  return false;
}

Quoted Parser::ExpectString() {
  if (!AtString()) Unexpected("a string in quotes");
  const uint32_t begin = offset();
  const char* close = StringEnd();
  if (close == nullptr) {
    Fail(ReaderRule::kUnexpected, {begin, begin + 1}, "this string is not closed");
  }
  MoveTo(close);
  last_string_ = From(begin);
  const Span text{begin + 1, last_end() - 1};
  if (Text(text).find('\\') == std::string_view::npos) return {text};
  if (const size_t bad = FindBadEscape(Text(text)); bad != std::string_view::npos) {
    const Span escape{text.begin + static_cast<uint32_t>(bad),
                      text.begin + static_cast<uint32_t>(bad) + 2};
    Fail(ReaderRule::kUnexpected, escape,
         Format("{} is not a valid escape; a backslash is written `\\\\`", Quote(escape)));
  }
  return {text, true};
}

Span Parser::ExpectBalanced(char open, char close) {
  const uint32_t begin = offset();
  size_t depth = 0;
  bool holds_ops = false;  // Else an op shows that a bracket is missing.
  for (const char* next = at(); next < end(); ++next) {
    if (*next == open) {
      ++depth;
      if (!holds_ops && Is(next[1], kStartsGap)) {
        MoveTo(next + 1);
        holds_ops = AtOp(*this);
        next = at() - 1;
      }
    } else if (*next == close && --depth == 0) {
      MoveTo(next + 1);
      return From(begin);
    } else if (*next == '"') {
      MoveTo(next);
      const char* string_end = StringEnd();
      if (string_end == nullptr) break;
      next = string_end - 1;
    } else if (*next == '\n' && !holds_ops) {
      MoveTo(next);
      if (AtOp(*this)) break;
      next = at() - 1;
    }
  }
  Fail(ReaderRule::kUnexpected, {begin, begin + 1}, Format("this `{}` is not closed", open));
}

std::span<const int64_t> Parser::IntList(char open, char close) {
  ints_.clear();
  List(open, close, [&] { ints_.push_back(ExpectInt()); });
  return ints_;
}

Span Parser::SkipValue() {
  constexpr std::string_view kOpeners = "{[(";
  constexpr std::string_view kClosers = "}])";
  const auto at_value_end = [&] {
    return AtEnd() || Peek() == ',' || kClosers.find(Peek()) != std::string_view::npos ||
           AtOp(*this);
  };
  if (at_value_end()) Unexpected("a value");
  const uint32_t begin = offset();
  do {
    if (const size_t bracket = kOpeners.find(Peek()); bracket != std::string_view::npos) {
      ExpectBalanced(kOpeners[bracket], kClosers[bracket]);
    } else if (AtString()) {
      ExpectString();
    } else {
      SkipToken();
    }
  } while (!at_value_end() && (offset() == last_end() || (Peek() == '{' && !AtLineStart())));
  return From(begin);
}

AttributeId Parser::StringAttribute() {
  const Quoted string = ExpectString();
  return builder_.Add({.kind = AttributeKind::kString,
                       .encoding = static_cast<uint8_t>(string.has_escapes),
                       .text = string.text});
}

AttributeId Parser::StringOrJsonAttribute() {
  return Peek() == '{' ? builder_.AddString(ExpectBalanced('{', '}')) : StringAttribute();
}

}  // namespace hlocheck::hlo
