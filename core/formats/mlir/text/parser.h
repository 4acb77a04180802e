// A scanner that insists: what is missing becomes a finding.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/mlir/assembler.h"
#include "core/formats/mlir/text/scanner.h"

namespace hlocheck::stablehlo {

// Thrown after a mistake has been reported, to give up the op or alias that it is in.
struct Abandoned {};

struct Quoted {
  Span text;  // Without the quotes.
  bool has_escapes = false;
};

class Parser : public Scanner {
 public:
  Parser(Builder& builder, Assembler& assembler);

  Builder& builder() { return builder_; }
  Module& module() { return builder_.module(); }
  Assembler& assembler() { return assembler_; }
  AttributeMaker& attributes() { return assembler_.attributes(); }
  TypeMaker& types() { return assembler_.types(); }

  Finding& Report(ReaderRule rule, Span span, std::string message) {
    return builder_.Report(rule, span, std::move(message));
  }
  [[noreturn]] void Fail(ReaderRule rule, Span span, std::string message);
  // "expected WANTED, but found ...", about the next token, unless that has been said already.
  void ReportUnexpected(std::string_view wanted);
  [[noreturn]] void Unexpected(std::string_view wanted);
  // The next token is unexpected only because of a mistake that has been reported.
  void Silence() { last_unexpected_ = offset(); }
  // Goes back to read something another way, after its findings have been dropped.
  void Rewind(uint32_t offset) {
    Seek(offset);
    last_unexpected_ = UINT32_MAX;
  }

  Span NextToken() const;
  // For a message: in backquotes, and cut short if it is long.
  std::string Quote(Span span) const;
  std::string QuoteType(TypeId type) const;

  void Expect(char c) {
    if (!Eat(c)) UnexpectedInsteadOf({&c, 1}, false);
  }
  // A word or punctuation.
  void Expect(std::string_view text) {
    if (!(Is(text[0], kStartsWord) ? EatWord(text) : Eat(text))) UnexpectedInsteadOf(text, false);
  }
  // `word =`, if that word comes next.
  bool EatKey(std::string_view word) { return EatWord(word) && (Expect('='), true); }
  void ExpectKey(std::string_view word) {
    Expect(word);
    Expect('=');
  }
  int64_t ExpectInt();
  double ExpectFloat();
  bool ExpectBool();
  Quoted ExpectString();
  AttributeId StringAttribute();
  // `@name` or `@"name"`, as an attribute of the given kind.
  AttributeId SymbolAttribute(AttributeKind kind = AttributeKind::kSymbol);
  // From the bracket that comes next to the one that matches it, whatever is between.
  void SkipBrackets();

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
  void ExpectListEnd(char close) {
    if (!Eat(close)) UnexpectedInsteadOf({&close, 1}, true);
  }
  // `[1, 2]`. The result lasts until the next call.
  std::span<const int64_t> IntList();
  // A list attribute; `read_item` gives each item's attribute.
  template <class ReadItem>
  AttributeId ListAttribute(char open, char close, Subkind subkind, ReadItem read_item) {
    const uint32_t begin = offset();
    const Stacked items(*this);
    List(open, close, [&] {
      const uint32_t item_begin = offset();
      const AttributeId item = read_item();
      items.Push({kNone, item, From(item_begin)});
    });
    return attributes().List(items.entries(), From(begin), subkind);
  }

  // The entries of one list or dictionary, among those of all that are being read.
  class Stacked {
   public:
    explicit Stacked(Parser& in) : stack_(in.stack_), first_(stack_.size()) {}
    Stacked(const Stacked&) = delete;
    ~Stacked() { stack_.resize(first_); }
    void Push(const Entry& entry) const { stack_.push_back(entry); }
    std::span<const Entry> entries() const { return std::span(stack_).subspan(first_); }

   private:
    std::vector<Entry>& stack_;
    size_t first_;
  };

  // Counts a level of attributes, types or locations for as long as it lives.
  class Nested {
   public:
    explicit Nested(Parser& in);
    Nested(const Nested&) = delete;
    ~Nested() { --depth_; }

   private:
    uint32_t& depth_;
  };

 private:
  [[noreturn]] void UnexpectedInsteadOf(std::string_view text, bool or_comma);

  Builder& builder_;
  Assembler& assembler_;
  std::vector<int64_t> ints_;
  std::vector<Entry> stack_;
  uint32_t depth_ = 0;
  uint32_t last_unexpected_ = UINT32_MAX;
};

}  // namespace hlocheck::stablehlo
