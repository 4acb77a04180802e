#include "floats.h"

#include <algorithm>
#include <cmath>

namespace hlocheck::numerics::precision {
namespace {

int LargestExponent(Element half) { return (1 << (half.exponent_bits() - 1)) - 1; }

}  // namespace

double LargestFinite(Element half) {
  return std::ldexp(2 - std::ldexp(1.0, -half.mantissa_bits()), LargestExponent(half));
}

double Rounded(double number, Element element) {
  if (!IsHalf(element) || number == 0 || !std::isfinite(number)) return number;
  const int last_place =
      std::max(std::ilogb(number), 1 - LargestExponent(element)) - element.mantissa_bits();
  const double rounded = std::ldexp(std::nearbyint(std::ldexp(number, -last_place)), last_place);
  return std::abs(rounded) > LargestFinite(element) ? std::copysign(HUGE_VAL, number) : rounded;
}

HalfTypes::HalfTypes(Context& context) {
  for (const Type type : context.module().types()) {
    if (!IsHalf(type)) continue;
    any = true;
    f16 = f16 || type.element() == "f16"_element;
  }
}

}  // namespace hlocheck::numerics::precision
