// When two types count as the same. Get the module's matcher with context.state<TypeMatcher>().
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "context.h"
#include "detail/compatibility.h"
#include "graph.h"

namespace hlocheck::sdk {
namespace detail {

// The parts of a layout that a comparison can overlook.
inline constexpr unsigned kMemorySpacePart = 1 << 0;
inline constexpr unsigned kTilesPart = 1 << 1;
inline constexpr unsigned kSplitPart = 1 << 2;
inline constexpr unsigned kTailPaddingPart = 1 << 3;
inline constexpr unsigned kElementBitsPart = 1 << 4;

// By the letters that HLO gives it. 0 for a part that always counts.
inline unsigned LayoutPartNamed(std::string_view letters) {
  if (letters == "T") return kTilesPart;
  if (letters == "SC") return kSplitPart;
  return letters == "L" ? kTailPaddingPart : 0;
}

inline bool HasDetailsOf(Layout layout, Layout other, unsigned overlooked) {
  const Attribute wanted = other.details();
  for (size_t i = 0; i < wanted.size(); ++i) {
    const std::string_view letters = wanted.key(i);
    if ((overlooked & LayoutPartNamed(letters)) != 0) continue;
    if (layout.details()[Key::Named(letters)].string() != wanted[i].string()) return false;
  }
  return true;
}

// Takes the layouts of two arrays. An absent one agrees with any.
inline bool LayoutsAgree(Layout a, Layout b, unsigned overlooked) {
  if (!a || !b || a == b) return true;
  return std::ranges::equal(a.minor_to_major(), b.minor_to_major()) &&
         ((overlooked & kMemorySpacePart) != 0 || a.memory_space() == b.memory_space()) &&
         ((overlooked & kElementBitsPart) != 0 || a.element_bits() == b.element_bits()) &&
         HasDetailsOf(a, b, overlooked) && HasDetailsOf(b, a, overlooked);
}

}  // namespace detail

struct TypeWithLayout {
  static TypeWithLayout Of(Value value) { return {value.type(), value.layout()}; }
  static TypeWithLayout Of(Attribute attribute) { return {attribute.type(), attribute.layout()}; }

  TypeWithLayout member(size_t index) const {
    const bool laid_out = layout && index < layout.members().size();
    return {type.members()[index], laid_out ? layout.members()[index] : Layout()};
  }
  // The part that a tuple index such as {1,0} selects, if there is one.
  std::optional<TypeWithLayout> At(Ints index) const {
    TypeWithLayout part = *this;
    for (const int64_t step : index) {
      if (!part.type.is_tuple() || static_cast<uint64_t>(step) >= part.type.members().size()) {
        return std::nullopt;
      }
      part = part.member(static_cast<size_t>(step));
    }
    return part;
  }
  std::string_view text() const { return type.text(layout); }
  bool operator==(const TypeWithLayout&) const = default;

  Type type;
  Layout layout;
};

class TypeMatcher {
 public:
  explicit TypeMatcher(Context& context)
      : is_hlo_(context.module().is_hlo()), layout_sensitive_(context.layout_sensitive()) {}

  // XLA's compatibility: equal but for which dimensions are dynamic. Unbounded fits any size.
  bool Compatible(Type a, Type b) {
    if (a == b) return true;
    const hlocheck_module* module = a.abi_module();
    const auto compare = [&] {
      return detail::AreCompatible(detail::RecordAt<hlocheck_type>(module->types, a.id()),
                                   detail::RecordAt<hlocheck_type>(module->types, b.id()),
                                   module->ids, module->ints, [&](Id m, Id n) {
                                     return Compatible({module, m}, {module, n});
                                   });
    };
    return a.is_tuple() ? Remembered({a.id(), b.id(), kNone}, compatible_, compare) : compare();
  }

  // Whether a value may cross a call unchanged. In HLO that takes compatible types, or on a
  // layout-sensitive target equal types and layouts. In StableHLO it takes equal types.
  bool Matches(TypeWithLayout a, TypeWithLayout b) {
    if (!is_hlo_) return a.type == b.type;
    return layout_sensitive_ ? a == b : Compatible(a.type, b.type);
  }

  // The same, but layouts may differ in tiles, tail padding and memory space.
  bool MatchesUntiled(TypeWithLayout a, TypeWithLayout b) {
    if (!is_hlo_ || !layout_sensitive_) return Matches(a, b);
    return a.type == b.type && SameUntiled(a, b);
  }

  // Spells a type with its layout only if the target minds layouts.
  std::string_view Text(TypeWithLayout shown) const {
    return layout_sensitive_ ? shown.text() : shown.type.text();
  }

 private:
  // Many ops can share one wide tuple.
  using Question = std::array<Id, 3>;
  using Answers = std::map<Question, bool>;

  template <class Compare>
  static bool Remembered(Question question, Answers& answers, Compare compare) {
    if (const auto known = answers.find(question); known != answers.end()) return known->second;
    const bool answer = compare();
    return answers[question] = answer;
  }

  // Takes two layouts of one type.
  bool SameUntiled(TypeWithLayout a, TypeWithLayout b) {
    if (a == b) return true;
    if (!a.type.is_tuple()) {
      return detail::LayoutsAgree(
          a.layout, b.layout,
          detail::kMemorySpacePart | detail::kTilesPart | detail::kTailPaddingPart);
    }
    return Remembered({a.type.id(), a.layout.id(), b.layout.id()}, untiled_, [&] {
      for (size_t i = 0; i < a.type.members().size(); ++i) {
        if (!SameUntiled(a.member(i), b.member(i))) return false;
      }
      return true;
    });
  }

  bool is_hlo_;
  bool layout_sensitive_;
  Answers compatible_;
  Answers untiled_;
};

}  // namespace hlocheck::sdk
