// XLA's compatibility of types, for the HLO reader and for plugins. It is no part of the SDK's
// interface, and may change in any release.
#pragma once

#include <algorithm>

#include "../base.h"

namespace hlocheck::sdk::detail {

// Whether two sizes can be equal at run time.
inline bool SizesAgree(int64_t a, int64_t b) {
  return a == b || a == HLOCHECK_UNBOUNDED || b == HLOCHECK_UNBOUNDED;
}

inline bool DimsAgree(Ints a, Ints b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (!SizesAgree(a[i], b[i])) return false;
  }
  return true;
}

// Whether two distinct types are the same but for which dimensions are dynamic. `ids` and `ints`
// are their module's, and `are_compatible` answers for the ids of two members of tuples.
template <class ForMembers>
bool AreCompatible(const hlocheck_type& a, const hlocheck_type& b, const Id* ids,
                   const int64_t* ints, ForMembers are_compatible) {
  if (a.kind != b.kind) return false;
  if (a.kind == HLOCHECK_TYPE_TUPLE) {
    return std::ranges::equal(std::span(ids + a.members.first, a.members.count),
                              std::span(ids + b.members.first, b.members.count), are_compatible);
  }
  return (a.kind == HLOCHECK_TYPE_ARRAY || a.kind == HLOCHECK_TYPE_BUFFER) &&
         a.element == b.element &&
         DimsAgree({ints + a.dims.first, a.dims.count}, {ints + b.dims.first, b.dims.count});
}

}  // namespace hlocheck::sdk::detail
