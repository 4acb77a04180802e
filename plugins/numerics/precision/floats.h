// What f16 and bf16 can hold.
#pragma once

#include <hlocheck/sdk.h>

namespace hlocheck::numerics::precision {

using namespace sdk;

inline bool IsHalf(Element element) {
  return element && element.is_float() && element.bits() == 16;
}
inline bool IsHalf(Type type) { return type && IsHalf(type.element()); }
// One of HLOCHECK_ELEMENT_*. False for a token, a tuple and a type that could not be read.
inline bool HasKind(Type type, uint32_t kind) {
  return type && type.element() && type.element().kind() == kind;
}
// Every integer up to this one is exact: 256 in bf16, and 2,048 in f16.
inline int64_t LargestCount(Element half) { return int64_t{2} << half.mantissa_bits(); }
double LargestFinite(Element half);
// What converting to `element` makes of a number. Types other than f16 and bf16 leave it as it is.
double Rounded(double number, Element element);

// Which of the two a module has. Most rules have nothing to do without them.
struct HalfTypes {
  explicit HalfTypes(Context& context);

  bool any = false;
  bool f16 = false;
};

}  // namespace hlocheck::numerics::precision
