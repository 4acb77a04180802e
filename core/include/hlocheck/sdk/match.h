// When two types count as the same. Get the module's matcher with context.state<TypeMatcher>().
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "context.h"
#include "graph.h"

namespace hlocheck::sdk {
namespace detail {

// Whether two sizes can be equal at run time.
inline bool SizesAgree(int64_t a, int64_t b) {
  return a == b || a == kUnbounded || b == kUnbounded;
}

inline bool DimsAgree(Ints a, Ints b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (!SizesAgree(a[i], b[i])) return false;
  }
  return true;
}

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
  bool Compatible(Type a, Type b) { return Compare({a, {}}, {b, {}}, kCompatible); }

  // Whether a value may cross a call unchanged. In HLO that takes compatible types, or on a
  // layout-sensitive target equal types and layouts. In StableHLO it takes equal types.
  bool Matches(TypeWithLayout a, TypeWithLayout b) {
    if (!is_hlo_) return a.type == b.type;
    return layout_sensitive_ ? a == b : Compatible(a.type, b.type);
  }

  // The same, but layouts may differ in tiles, tail padding and memory space.
  bool MatchesUntiled(TypeWithLayout a, TypeWithLayout b) {
    if (!is_hlo_ || !layout_sensitive_) return Matches(a, b);
    return a.type == b.type && Compare(a, b, kUntiled);
  }

  // Spells a type with its layout only if the target minds layouts.
  std::string_view Text(TypeWithLayout shown) const {
    return layout_sensitive_ ? shown.text() : shown.type.text();
  }

 private:
  enum Mode : Id { kCompatible, kUntiled };

  bool Compare(TypeWithLayout a, TypeWithLayout b, Mode mode) {
    if (a == b) return true;
    if (a.type.kind() != b.type.kind()) return false;
    if (a.type.is_tuple()) return CompareTuples(a, b, mode);
    return mode == kUntiled ? SameUntiled(a.layout, b.layout) : CompatibleArrays(a.type, b.type);
  }

  // Remembers its answers, since many ops can share one wide tuple.
  bool CompareTuples(TypeWithLayout a, TypeWithLayout b, Mode mode) {
    const std::array<Id, 5> question{mode, a.type.id(), a.layout.id(), b.type.id(), b.layout.id()};
    if (const auto known = tuples_.find(question); known != tuples_.end()) return known->second;
    const size_t count = a.type.members().size();
    bool same = count == b.type.members().size();
    for (size_t i = 0; same && i < count; ++i) same = Compare(a.member(i), b.member(i), mode);
    return tuples_[question] = same;
  }

  static bool CompatibleArrays(Type a, Type b) {
    return (a.is_array() || a.is_buffer()) && a.element() == b.element() &&
           detail::DimsAgree(a.dims(), b.dims());
  }

  static bool SameUntiled(Layout a, Layout b) {
    return detail::LayoutsAgree(
        a, b, detail::kMemorySpacePart | detail::kTilesPart | detail::kTailPaddingPart);
  }

  bool is_hlo_;
  bool layout_sensitive_;
  std::map<std::array<Id, 5>, bool> tuples_;
};

}  // namespace hlocheck::sdk
