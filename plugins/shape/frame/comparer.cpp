#include "comparer.h"

#include <algorithm>
#include <vector>

#include "quantization.h"

namespace shape {
namespace {

bool AreTuplesOfOneLength(const Shape& a, const Shape& b) {
  return a.is_tuple() && b.is_tuple() && a.member_count() == b.member_count();
}

// StableHLO allows no difference inside a tuple.
Leeway MemberLeeway(const Shape& a, const Shape& b, Leeway leeway) {
  return a.is_stablehlo() || b.is_stablehlo() ? kAnyLayout : leeway;
}

}  // namespace

bool ElementsMatch(Element a, Element b, Leeway leeway) {
  return a == b || (leeway & kAnyElement) != 0 ||
         ((leeway & kAnyPrecision) != 0 && SameUpToPrecision(a, b)) ||
         ((leeway & kAnyScale) != 0 && Quantization(a).IsLike(Quantization(b)));
}

bool DimsMatch(const Shape& a, const Shape& b, Leeway leeway) {
  if ((leeway & kAnyDynamism) == 0) {
    return a.is_unranked() == b.is_unranked() && a.dynamic_dims() == b.dynamic_dims() &&
           (a.is_stablehlo() ? std::ranges::equal(a.dims(), b.dims())
                             : DimsAgree(a.dims(), b.dims()));
  }
  if (a.is_unranked() || b.is_unranked()) return true;
  if ((a.dynamic_dims() | b.dynamic_dims()) == 0 || a.rank() != b.rank()) {
    return DimsAgree(a.dims(), b.dims());
  }
  for (size_t dim = 0; dim < a.rank(); ++dim) {
    if (!SizesMatch(a, dim, b, dim, leeway)) return false;
  }
  return true;
}

bool Comparer::MatchParts(const Shape& a, const Shape& b, Leeway leeway) {
  if ((leeway & ~kAnyLayout) == 0 && a.type() && b.type() && a.is_stablehlo()) {
    return a.type() == b.type();
  }
  if (a.element() && b.element() &&
      (a.is_buffer() == b.is_buffer() || (leeway & kAnyMutability) != 0)) {
    return ElementsMatch(a.element(), b.element(), leeway) && DimsMatch(a, b, leeway) &&
           ((leeway & kAnyLayout) != 0 || detail::LayoutsAgree(a.layout(), b.layout(), leeway));
  }
  if (a.kind() != b.kind()) return false;
  if (a.type() && a.type() == b.type() && (leeway & kAnyLayout) != 0) return true;
  if (!a.is_tuple()) return a.is_token() || a.type() == b.type();
  return AreTuplesOfOneLength(a, b) &&
         FirstMismatch(a, b, MemberLeeway(a, b, leeway)) == a.member_count();
}

size_t Comparer::FirstMismatch(const Shape& a, const Shape& b, Leeway leeway) {
  const bool can_recur = a.identity() != 0 && b.identity() != 0;
  const std::tuple question(a.identity(), b.identity(), leeway);
  if (can_recur) {
    const auto known = first_mismatches_.find(question);
    if (known != first_mismatches_.end()) return known->second;
  }
  const size_t count = a.member_count();
  size_t index = 0;
  while (index < count && Match(a.member(index), b.member(index), leeway)) ++index;
  if (can_recur) first_mismatches_.emplace(question, index);
  return index;
}

Difference Comparer::Locate(Shape a, Shape b, Leeway leeway) {
  // A wrong size says more than the wrong layout that may come with it.
  if (!Match(a, b, leeway | kAnyLayout)) leeway |= kAnyLayout;
  std::vector<int64_t> path;
  while (AreTuplesOfOneLength(a, b)) {
    leeway = MemberLeeway(a, b, leeway);
    const size_t index = FirstMismatch(a, b, leeway);
    path.push_back(static_cast<int64_t>(index));
    a = a.member(index);
    b = b.member(index);
  }
  std::string where = path.empty() ? "" : Format(" at index {}", path);
  if (a.is_tuple() && b.is_tuple()) {
    where += Format(" ({} against {})", Counted(a.member_count(), "element"), b.member_count());
  }
  return {a,
          b,
          where,
          (leeway & kAnyLayout) == 0,
          Match(a, b, leeway | kAnyPrecision),
          Match(a, b, leeway | kAnyElement)};
}

}  // namespace shape
