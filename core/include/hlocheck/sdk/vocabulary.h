// Opcodes, attribute keys and element types, by name: "dot"_op, "dimensions"_key, "f32"_element.
// Each literal asks the host once. Use them inside checks: no host is there while globals are made.
#pragma once

#include <utility>

#include "base.h"

namespace hlocheck::sdk {

class Opcode {
 public:
  explicit Opcode(Id id) : id_(id) {}
  // False if the host has no such opcode.
  static Opcode Named(std::string_view name) {
    return Opcode(detail::host->find_opcode(detail::ToAbi(name)));
  }

  Id id() const { return id_; }
  explicit operator bool() const { return id_ != kNone; }
  bool operator==(const Opcode&) const = default;
  std::string_view name() const { return detail::FromAbi(detail::host->opcode_name(id_)); }
  bool has_effect() const { return Has(HLOCHECK_TRAIT_EFFECT); }
  bool is_elementwise() const { return Has(HLOCHECK_TRAIT_ELEMENTWISE); }
  bool is_collective() const { return Has(HLOCHECK_TRAIT_COLLECTIVE); }
  bool passes_on() const { return Has(HLOCHECK_TRAIT_PASSES_ON); }
  bool moves_elements() const { return Has(HLOCHECK_TRAIT_MOVES_ELEMENTS); }
  bool is_terminator() const { return Has(HLOCHECK_TRAIT_TERMINATOR); }

 private:
  bool Has(uint32_t trait) const { return (detail::host->opcode_traits(id_) & trait) != 0; }

  Id id_;
};

// Any name will do as a key; those in the host's vocabulary are found faster.
struct Key {
  static Key Named(std::string_view name) {
    return {detail::host->find_key(detail::ToAbi(name)), name};
  }

  Id id;
  std::string_view name;
};

// An element type that is the same in every module. It compares with an Element.
struct ElementId {
  static ElementId Named(std::string_view name) {
    return {detail::host->find_element(detail::ToAbi(name))};
  }

  Id id;
};

namespace detail {

template <size_t kSize>
struct Literal {
  constexpr Literal(const char (&text)[kSize]) {
    for (size_t i = 0; i < kSize; ++i) chars[i] = text[i];
  }
  constexpr std::string_view view() const { return {chars, kSize - 1}; }

  char chars[kSize]{};
};

// One of the plugin's literals. They list themselves when it is loaded, so that all are looked up
// at once, and so that `plugin test` also sees those on paths that no case takes.
struct ListedWord {
  [[gnu::noinline]] HLOCHECK_LOCAL ListedWord(uint32_t kind, std::string_view name) noexcept
      : word{kind, ToAbi(name)}, previous(std::exchange(last, this)) {}

  HLOCHECK_LOCAL static void LookUpAll() {
    for (ListedWord* each = last; each != nullptr; each = each->previous) {
      const auto find = each->word.kind == HLOCHECK_WORD_OPCODE ? host->find_opcode
                        : each->word.kind == HLOCHECK_WORD_KEY  ? host->find_key
                                                                : host->find_element;
      each->id = find(each->word.name);
    }
  }

  HLOCHECK_LOCAL static inline ListedWord* last = nullptr;
  hlocheck_word word;
  ListedWord* previous;
  Id id = kNone;
};

template <uint32_t kKind, Literal kName>
struct HLOCHECK_LOCAL Listing {
  static constexpr auto kText = kName;
  static inline ListedWord listed{kKind, kText.view()};
};

// Lists nothing. The SDK asks in this way for keys that a plugin's test cases need not have.
template <class Word, Literal kName>
HLOCHECK_LOCAL const Word& LookUpOnce() {
  static constexpr auto kText = kName;
  static const Word kWord = Word::Named(kText.view());
  return kWord;
}

}  // namespace detail

template <detail::Literal kName>
Opcode operator""_op() {
  return Opcode(detail::Listing<HLOCHECK_WORD_OPCODE, kName>::listed.id);
}

template <detail::Literal kName>
Key operator""_key() {
  using Listing = detail::Listing<HLOCHECK_WORD_KEY, kName>;
  return {Listing::listed.id, Listing::kText.view()};
}

template <detail::Literal kName>
ElementId operator""_element() {
  return {detail::Listing<HLOCHECK_WORD_ELEMENT, kName>::listed.id};
}

}  // namespace hlocheck::sdk
