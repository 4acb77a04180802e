// A scanner that insists: what is missing becomes a finding.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/hlo/text/scanner.h"
#include "core/ir/builder.h"
#include "core/support/excerpt.h"

namespace hlocheck::hlo {

// Thrown after a mistake has been reported, to give up the op or header that it is in.
struct Abandoned {};

struct Quoted {
  Span text;  // Without the quotes.
  bool has_escapes = false;
};

class Parser : public Scanner {
 public:
  explicit Parser(Builder& builder);

  Builder& builder() { return builder_; }
  Module& module() { return builder_.module(); }

  [[gnu::cold, gnu::noinline]] Finding& Report(ReaderRule rule, Span span, std::string message) {
    return builder_.Report(rule, span, std::move(message));
  }
  // For the name at `span`, which another release may know.
  [[gnu::cold]] Finding& ReportUnknown(ReaderRule rule, Span span, std::string message) {
    return builder_.ReportUnknown(rule, span, Text(span), std::move(message));
  }
  [[noreturn, gnu::cold, gnu::noinline]] void Fail(ReaderRule rule, Span span, std::string message);
  // "expected WANTED, but found ...", about the next token.
  [[gnu::cold, gnu::noinline]] Finding& ReportUnexpected(std::string_view wanted);
  [[noreturn, gnu::cold, gnu::noinline]] void Unexpected(std::string_view wanted);
  // Offers the candidate that the finding's own text is most likely a slip for, and returns it.
  std::string_view Suggest(Finding& finding, std::span<const std::string_view> candidates) {
    return builder_.Suggest(finding, Text(finding.span), candidates);
  }
  Span NextToken() const;
  std::string Quote(Span span) const { return Excerpt(Text(span)); }

  [[gnu::always_inline]] void Expect(char c) {
    if (!Eat(c)) UnexpectedInsteadOf(c, false);
  }
  [[gnu::always_inline]] void Expect(std::string_view text) {
    if (!Eat(text)) UnexpectedInsteadOf(text);
  }
  [[gnu::always_inline]] Span ExpectName(std::string_view wanted) {
    const Span name = EatName();
    if (name.empty()) Unexpected(wanted);
    return name;
  }
  // `key=`; gives the key.
  Span ExpectKey(std::string_view wanted) {
    const Span key = PeekWord();
    if (key.empty() || at()[key.size()] != '=') return ExpectSpacedKey(wanted);
    Advance(key.size() + 1);
    return key;
  }
  int64_t ExpectInt() {
    const std::optional<int64_t> value = EatInt();
    if (!value) Unexpected("a 64-bit integer");
    return *value;
  }
  int64_t ExpectInt32();
  bool ExpectBool();
  Quoted ExpectString();
  // From `open` to the `close` that matches it, whatever is between.
  Span ExpectBalanced(char open, char close);

  // `open`, items with commas between them, `close`.
  template <class ReadItem>
  void List(char open, char close, ReadItem read_item) {
    Expect(open);
    if (Eat(close)) return;
    do {
      read_item();
    } while (Eat(','));
    ExpectListEnd(close);
  }
  [[gnu::always_inline]] void ExpectListEnd(char close) {
    if (!Eat(close)) UnexpectedInsteadOf(close, true);
  }
  // The result lasts until the next call.
  std::span<const int64_t> IntList(char open, char close);

  // Any attribute's value, unread. It ends at a comma or a line end outside brackets.
  Span SkipValue();

  // Makes an entry of the text that was read from `begin` on.
  Entry EntryFrom(uint32_t begin, AttributeId value, KeyId key = kNone) const {
    return {key, value, From(begin)};
  }
  // `{...}` as a list attribute; `read_item` gives each item's attribute.
  template <class ReadItem>
  AttributeId ListAttribute(ReadItem read_item) {
    std::vector<Entry> items;
    List('{', '}', [&] {
      const uint32_t begin = offset();
      const AttributeId item = read_item();
      items.push_back(EntryFrom(begin, item));
    });
    return builder_.AddList(items);
  }
  AttributeId IntsAttribute() { return builder_.AddIntList(IntList('{', '}')); }
  AttributeId StringAttribute();
  // A string, or JSON or MLIR in braces.
  AttributeId StringOrJsonAttribute();

 private:
  [[noreturn, gnu::cold, gnu::noinline]] void UnexpectedInsteadOf(char c, bool or_comma);
  [[noreturn, gnu::cold, gnu::noinline]] void UnexpectedInsteadOf(std::string_view text);
  [[gnu::cold, gnu::noinline]] Span ExpectSpacedKey(std::string_view wanted);

  Builder& builder_;
  std::vector<int64_t> ints_;
  Span last_string_;  // With its quotes.
};

}  // namespace hlocheck::hlo
