// How many operands, results or regions an op has: a number, or one of these.
#pragma once

#include <cstddef>

namespace hlocheck {

inline constexpr int kVariadic = -1;
inline constexpr int kOneOrMore = -2;
inline constexpr int kTwoOrMore = -3;
inline constexpr int kOddCount = -4;   // Inputs, indices, and an update for each input.
inline constexpr int kEvenCount = -5;  // Inputs, and an initial value for each.

constexpr bool IsFixedArity(int arity) { return arity >= 0; }

constexpr bool ArityAllows(int arity, size_t count) {
  switch (arity) {
    case kVariadic:
      return true;
    case kOneOrMore:
      return count >= 1;
    case kTwoOrMore:
      return count >= 2;
    case kOddCount:
      return count >= 3 && count % 2 == 1;
    case kEvenCount:
      return count >= 2 && count % 2 == 0;
    default:
      return count == static_cast<size_t>(arity);
  }
}

}  // namespace hlocheck
