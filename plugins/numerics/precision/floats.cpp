#include "floats.h"

#include <algorithm>
#include <array>
#include <charconv>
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

std::string NumberText(double number, int digits) {
  std::array<char, 32> text{};
  const auto written = std::to_chars(text.data(), text.data() + text.size(), number,
                                     std::chars_format::general, digits);
  return {text.data(), written.ptr};
}

std::string CountText(double count) {
  if (!(count >= 0 && count < 1e15)) return NumberText(count);
  std::string text = std::to_string(std::llround(count));
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

}  // namespace hlocheck::numerics::precision
