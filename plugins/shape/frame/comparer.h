// Compares shapes, with as much leeway as a rule allows.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "shape.h"

namespace shape {

// What may differ between two shapes that match.
using Leeway = unsigned;
inline constexpr Leeway kExact = 0;
inline constexpr Leeway kAnyMemorySpace = detail::kMemorySpacePart;
inline constexpr Leeway kAnyTiles = detail::kTilesPart;
inline constexpr Leeway kAnySplit = detail::kSplitPart;
inline constexpr Leeway kAnyPacking = detail::kElementBitsPart | detail::kTailPaddingPart;
inline constexpr Leeway kAnyLayout = 1 << 8;
inline constexpr Leeway kAnyPrecision = 1 << 9;  // One float type for another.
inline constexpr Leeway kAnyElement = 1 << 10;
inline constexpr Leeway kAnyDynamism = 1 << 11;    // `<=4` for `4`, and `?` for any size.
inline constexpr Leeway kAnyMutability = 1 << 12;  // A buffer for an array.
inline constexpr Leeway kAnyScale = 1 << 13;       // And zero point, and quantized dimension.
inline constexpr Leeway kAnyBound = 1 << 14;       // In StableHLO, a size above the other's bound.
inline constexpr Leeway kSameOrder = kAnyMemorySpace | kAnyTiles | kAnySplit | kAnyPacking;
inline constexpr Leeway kCompatible = kAnyDynamism | kAnyLayout | kAnyScale;

bool ElementsMatch(Element a, Element b, Leeway leeway);
// Takes arrays, which may be unranked.
bool DimsMatch(const Shape& a, const Shape& b, Leeway leeway);
inline bool SizesMatch(const Shape& a, size_t a_dim, const Shape& b, size_t b_dim, Leeway leeway) {
  return SizesAgree(a.size(a_dim), b.size(b_dim)) &&
         ((leeway & kAnyBound) != 0 ||
          !(PassesBound(a, a_dim, b, b_dim) || PassesBound(b, b_dim, a, a_dim)));
}

// The innermost parts in which two shapes differ.
struct Difference {
  Shape left;
  Shape right;
  std::string where;  // Empty, or such as " at index {1,0}".
  bool is_in_layout = false;
  bool is_in_precision = false;
  bool is_in_element = false;

  std::string left_text() const { return left.Text(is_in_layout); }
  std::string right_text() const { return right.Text(is_in_layout); }
};

class Comparer {
 public:
  bool Match(const Shape& a, const Shape& b, Leeway leeway) {
    return (a.identity() != 0 && a.identity() == b.identity()) || MatchParts(a, b, leeway);
  }
  // For shapes that do not match.
  Difference Locate(Shape a, Shape b, Leeway leeway);

 private:
  bool MatchParts(const Shape& a, const Shape& b, Leeway leeway);
  // For tuples of one length, which is the answer if they match.
  size_t FirstMismatch(const Shape& a, const Shape& b, Leeway leeway);

  // Many ops can share one pair of wide tuples.
  std::map<std::tuple<uint64_t, uint64_t, Leeway>, size_t> first_mismatches_;
};

}  // namespace shape
