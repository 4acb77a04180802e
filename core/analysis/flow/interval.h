// What integers can be, and arithmetic on that.
#pragma once

#include "core/analysis/flow/scalar.h"

namespace hlocheck::flow {

// The variables that an element can depend on: a bit for each dimension of its array, and from
// kFirstLoopBit on for each depth of loops around it.
using Variables = uint64_t;
inline constexpr int kFirstLoopBit = 32;
inline constexpr Variables kDimensionVariables = 0xffffffffU;

inline Variables DimensionVariable(size_t dim) { return Variables{1} << dim % kFirstLoopBit; }
inline Variables LoopVariable(int depth) { return Variables{1} << (kFirstLoopBit + depth % 32); }

struct Interval {
  static constexpr Wide kFarEnd = Wide{1} << 100;

  static Interval Exactly(Wide number) { return {number, number, true, true}; }
  static Interval AllOf(const IntegerType& type) { return {type.lowest(), type.highest()}; }

  bool is_single() const { return low == high; }
  bool is_reached() const { return is_low_reached && is_high_reached; }
  Variables variables() const { return rises | falls; }
  // The same ends, of which neither is known to be reached.
  Interval Loose() const { return is_single() ? Exactly(low) : Interval{low, high}; }

  Wide low = -kFarEnd;
  Wide high = kFarEnd;
  // If either holds, the elements follow from the variables alone.
  bool is_low_reached = false;
  bool is_high_reached = false;
  // With the other variables fixed, an element can rise, or fall, as one of these grows.
  Variables rises = 0;
  Variables falls = 0;
};

// Each gives the true numbers, which have not yet wrapped.
Interval Negated(const Interval& a);
Interval Absolute(const Interval& a);
Interval Sum(const Interval& a, const Interval& b);
Interval Product(const Interval& a, const Interval& b);
Interval Square(const Interval& a);
Interval Quotient(const Interval& a, const Interval& b);
Interval Remainder(const Interval& a, const Interval& b);
Interval Maximum(const Interval& a, const Interval& b);
Interval Minimum(const Interval& a, const Interval& b);
// Of something that is one or the other.
Interval Either(const Interval& a, const Interval& b);
Interval Compared(const Interval& a, Comparison comparison, const Interval& b);
// The part of `a` for which the comparison with `b` can hold. Its `low` may be above its `high`.
Interval Narrowed(Interval a, Comparison comparison, const Interval& b);

}  // namespace hlocheck::flow
