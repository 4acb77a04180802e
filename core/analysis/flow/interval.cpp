#include "core/analysis/flow/interval.h"

#include <algorithm>

namespace hlocheck::flow {
namespace {

// For an op that rises with both inputs. It is at an end where both inputs are, and they get there
// together if each variable that they share moves them the same way.
Interval Jointly(const Interval& a, const Interval& b, Wide low, Wide high) {
  const Variables rises = a.rises | b.rises;
  const Variables falls = a.falls | b.falls;
  const bool agree = (a.variables() & b.variables() & rises & falls) == 0;
  const Interval joint{low,
                       high,
                       agree && a.is_low_reached && b.is_low_reached,
                       agree && a.is_high_reached && b.is_high_reached,
                       rises,
                       falls};
  return joint.is_single() ? Interval::Exactly(low) : joint;
}

Wide BoundedProduct(Wide a, Wide b) {
  constexpr Wide kLimit = Interval::kFarEnd;
  if (a != 0 && (b < 0 ? -b : b) > kLimit / (a < 0 ? -a : a))
    return (a < 0) == (b < 0) ? kLimit : -kLimit;
  return a * b;
}

}  // namespace

Interval Negated(const Interval& a) {
  return {-a.high, -a.low, a.is_high_reached, a.is_low_reached, a.falls, a.rises};
}

Interval Absolute(const Interval& a) {
  if (a.low >= 0 || a.high <= 0) return a.low >= 0 ? a : Negated(a);
  const bool is_reached = a.high >= -a.low ? a.is_high_reached : a.is_low_reached;
  return {0, std::max(a.high, -a.low), false, is_reached, a.variables(), a.variables()};
}

Interval Sum(const Interval& a, const Interval& b) {
  return Jointly(a, b, a.low + b.low, a.high + b.high);
}

Interval Product(const Interval& a, const Interval& b) {
  if (a.high <= 0 && a.low < 0) return Negated(Product(Negated(a), b));
  if (b.high <= 0 && b.low < 0) return Negated(Product(a, Negated(b)));
  const auto [low, high] =
      std::minmax({BoundedProduct(a.low, b.low), BoundedProduct(a.low, b.high),
                   BoundedProduct(a.high, b.low), BoundedProduct(a.high, b.high)});
  const bool rises_with_both =
      (a.low >= 0 && (b.low >= 0 || a.is_single())) || (b.low >= 0 && b.is_single());
  return rises_with_both ? Jointly(a, b, low, high) : Interval{low, high};
}

Interval Square(const Interval& a) {
  Interval square = Absolute(a);
  square.low = BoundedProduct(square.low, square.low);
  square.high = BoundedProduct(square.high, square.high);
  return square;
}

Interval Quotient(const Interval& a, const Interval& b) {
  if (b.high < 0) return Negated(Quotient(a, Negated(b)));
  if (b.low <= 0) return {};
  if (b.is_single()) return Jointly(a, b, a.low / b.low, a.high / b.low);
  return {std::min(a.low / b.low, a.low / b.high), std::max(a.high / b.low, a.high / b.high)};
}

Interval Remainder(const Interval& a, const Interval& b) {
  if (b.high < 0) return Remainder(a, Negated(b));
  if (b.low <= 0) return {};
  if (a.low > -b.low && a.high < b.low) return a;
  return {std::clamp<Wide>(a.low, 1 - b.high, 0), std::clamp<Wide>(a.high, 0, b.high - 1)};
}

Interval Maximum(const Interval& a, const Interval& b) {
  if (a.low >= b.high || b.low >= a.high) return a.low >= b.high ? a : b;
  return Jointly(a, b, std::max(a.low, b.low), std::max(a.high, b.high));
}

Interval Minimum(const Interval& a, const Interval& b) {
  return Negated(Maximum(Negated(a), Negated(b)));
}

Interval Either(const Interval& a, const Interval& b) {
  return Interval{std::min(a.low, b.low), std::max(a.high, b.high)}.Loose();
}

Interval Narrowed(Interval a, Comparison comparison, const Interval& b) {
  const Wide margin = comparison.if_equal ? 0 : 1;
  Wide low = comparison.if_less ? a.low : std::max(a.low, b.low + margin);
  Wide high = comparison.if_greater ? a.high : std::min(a.high, b.high - margin);
  if (!comparison.if_equal && b.is_single()) {
    low += low == b.low ? 1 : 0;
    high -= high == b.low ? 1 : 0;
  }
  // An end that is left is reached under the comparison only if that cannot depend on `b`.
  a.is_low_reached &= low == a.low && b.is_single();
  a.is_high_reached &= high == a.high && b.is_single();
  a.low = low;
  a.high = high;
  return a;
}

Interval Compared(const Interval& a, Comparison comparison, const Interval& b) {
  const auto can_hold = [&](Comparison tried) {
    const Interval part = Narrowed(a, tried, b);
    return part.low <= part.high;
  };
  return Interval{can_hold(comparison.Negated()) ? 0 : 1, can_hold(comparison) ? 1 : 0}.Loose();
}

}  // namespace hlocheck::flow
