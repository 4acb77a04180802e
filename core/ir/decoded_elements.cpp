#include "core/ir/decoded_elements.h"

#include <bit>
#include <cmath>
#include <limits>

#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"

namespace hlocheck {

double FloatFromBits(const Module& module, ElementId element, uint64_t bits) {
  if (element == element::kF64) return std::bit_cast<double>(bits);
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  const Element& type = module.elements[element];
  const uint64_t mantissa_mask = (uint64_t{1} << type.mantissa_bits) - 1;
  const uint64_t exponent_mask = (uint64_t{1} << type.exponent_bits) - 1;
  const uint64_t mantissa = bits & mantissa_mask;
  const auto exponent = static_cast<int>(bits >> type.mantissa_bits & exponent_mask);
  const bool is_top = exponent == static_cast<int>(exponent_mask);
  if (element == element::kF8e8m0fnu) return is_top ? kNan : std::ldexp(1.0, exponent - 127);
  const double sign = (bits >> (type.bits - 1U) & 1U) != 0 ? -1 : 1;
  // `FN` in a name means that it has no infinity, and `UZ` that its negative zero is its NaN.
  const std::string_view name =
      element < element::kCount ? Elements()[element].mlir_name : ElementText(module, element);
  int bias = static_cast<int>(exponent_mask / 2);
  if (name.ends_with("UZ")) {
    if (sign < 0 && exponent == 0 && mantissa == 0) return kNan;
    bias = element == element::kF8e4m3b11fnuz ? 11 : bias + 1;
  } else if (name.ends_with("FN")) {
    if (type.bits == 8 && is_top && mantissa == mantissa_mask) return kNan;
  } else if (is_top) {
    return mantissa == 0 ? sign * HUGE_VAL : kNan;
  }
  const uint64_t digits = exponent == 0 ? mantissa : mantissa + mantissa_mask + 1;
  return sign *
         std::ldexp(static_cast<double>(digits), std::max(exponent, 1) - bias - type.mantissa_bits);
}

double RoundToFloat(const Module& module, ElementId element, double value) {
  const Element& type = module.elements[element];
  if (type.bits >= 64 || type.exponent_bits == 0 || std::isnan(value)) return value;
  const uint64_t top = (uint64_t{1} << (type.exponent_bits + type.mantissa_bits)) - 1;
  const uint64_t top_exponent = top >> type.mantissa_bits << type.mantissa_bits;
  const double beyond = FloatFromBits(module, element, top_exponent);
  const double last = FloatFromBits(module, element, top);
  const double largest = std::isinf(beyond) ? FloatFromBits(module, element, top_exponent - 1)
                         : std::isnan(last) ? FloatFromBits(module, element, top - 1)
                                            : last;
  const double least = FloatFromBits(module, element, type.mantissa_bits == 0 ? 0 : 1);
  double rounded = value;
  if (std::isfinite(value) && value != 0) {
    const double step = std::max(least, std::ldexp(1.0, std::ilogb(value) - type.mantissa_bits));
    rounded = std::nearbyint(value / step) * step;
  }
  if (std::abs(rounded) <= largest) return rounded;
  if (std::isinf(beyond)) return std::copysign(HUGE_VAL, value);
  return type.bits == 8 ? std::numeric_limits<double>::quiet_NaN() : std::copysign(largest, value);
}

void DecodedElements::SetBits(size_t index, uint64_t bits) {
  if (is_float()) return Store(index, FloatFromBits(module_, element_, bits));
  const bool is_signed =
      record().kind != HLOCHECK_ELEMENT_UNSIGNED && record().kind != HLOCHECK_ELEMENT_BOOL;
  const unsigned spare = 64U - record().bits;
  const int64_t value = is_signed ? static_cast<int64_t>(bits << spare) >> spare
                                  : static_cast<int64_t>(bits << spare >> spare);
  if (!ints_.empty()) ints_[index] = value;
  if (reals_.empty()) return;
  reals_[index] =
      is_signed ? static_cast<double>(value) : static_cast<double>(static_cast<uint64_t>(value));
}

void DecodedElements::SetReal(size_t index, double value) {
  Store(index, is_float() ? RoundToFloat(module_, element_, value) : value);
}

void DecodedElements::Store(size_t index, double value) {
  if (!reals_.empty()) reals_[index] = value;
  if (!ints_.empty()) ints_[index] = std::abs(value) < 0x1p63 ? static_cast<int64_t>(value) : 0;
}

void DecodedElements::RepeatFirst() {
  if (!ints_.empty()) std::ranges::fill(ints_, ints_[0]);
  if (!reals_.empty()) std::ranges::fill(reals_, reals_[0]);
}

}  // namespace hlocheck
