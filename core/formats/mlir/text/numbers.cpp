#include "core/formats/mlir/text/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/formats/mlir/literals.h"
#include "core/ir/decoded_elements.h"
#include "core/ir/type_text.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

bool IsFloat(const Module& module, ElementId element) {
  const std::string_view name = ElementText(module, element);
  return module.elements[element].kind == HLOCHECK_ELEMENT_FLOAT || name == "f80" || name == "f128";
}

std::optional<IntegerType> IntegerOf(const Module& module, ElementId element) {
  if (element == element::kIndex) return IntegerType{IntegerType::kSigned, 64};
  return IntegerTypeNamed(ElementText(module, element));
}

// Whether its magnitude, less `less`, has at most `bits` bits.
bool FitsIn(const Number& number, uint32_t bits, uint64_t less = 0) {
  if (bits > 64 || number.magnitude < less) return bits > 64 || !number.is_huge;
  return !number.is_huge && (bits == 64 || (number.magnitude - less) >> bits == 0);
}

}  // namespace

Number EatNumber(Scanner& in) {
  Number number;
  const uint32_t begin = in.offset();
  number.is_negative = in.Peek() == '-';
  const char* at = number.is_negative ? in.After(1).at() : in.at();
  if (!Is(*at, kDigit)) {
    number.magnitude = in.Peek() == 't' ? 1 : 0;
    if (in.EatWord("true") || in.EatWord("false")) number.kind = Number::kBool;
  } else if (at[0] == '0' && at[1] == 'x' && Is(at[2], kHexDigit)) {
    const auto [last, error] = std::from_chars(at + 2, in.end(), number.magnitude, 16);
    number.kind = Number::kHex;
    number.is_huge = error != std::errc();
    in.MoveTo(last);
  } else {
    for (; Is(*at, kDigit); ++at) {
      number.is_huge |= __builtin_mul_overflow(number.magnitude, 10U, &number.magnitude);
      number.is_huge |= __builtin_add_overflow(number.magnitude, static_cast<unsigned>(*at - '0'),
                                               &number.magnitude);
    }
    number.kind = *at == '.' ? Number::kFloat : Number::kDecimal;
    if (*at == '.') {
      at = SkipAll(at + 1, kDigit);
      const char* exponent = at + (at[1] == '-' || at[1] == '+' ? 2 : 1);
      if ((*at == 'e' || *at == 'E') && Is(*exponent, kDigit)) at = SkipAll(exponent, kDigit);
    }
    in.MoveTo(at);
  }
  number.span = in.From(begin);
  return number;
}

double Number::AsReal(const Module& module, ElementId element) const {
  if (kind == kHex) {
    return element < element::kCount ? FloatFromBits(module, element, magnitude) : NAN;
  }
  const std::string_view text = module.Text(span);
  const double value = RealFromDigits(text.substr(text.find_first_of("0123456789"))).value;
  return is_negative ? -value : value;
}

bool IsNumeric(const Module& module, ElementId element) {
  return element != kNone && (IsFloat(module, element) || IntegerOf(module, element));
}

bool NumberSummary::Suits(Parser& in, ElementId element, ReaderRule rule) const {
  const Module& module = in.module();
  const std::string_view name = ElementText(module, element);
  const auto refuse = [&](Span span, std::string_view why) {
    in.Report(rule, span, Format("{} {} `{}`", in.Quote(span), why, name));
    return false;
  };
  if (!IsNumeric(module, element)) return true;
  const std::optional<IntegerType> integer = IntegerOf(module, element);
  if (const Span truth = first_[Number::kBool];
      !truth.empty() && !(integer && integer->bits == 1)) {
    return refuse(truth, "is of type `i1`, not");
  }
  if (!integer) {
    if (const Span whole = first_[Number::kDecimal]; !whole.empty()) {
      return refuse(whole, "needs a decimal point to be of type");
    }
    if (!least_.span.empty()) return refuse(least_.span, "cannot have a sign, as the bits of type");
    const uint32_t bits = module.elements[element].bits;
    return bits == 0 || FitsIn(greatest_, bits) || refuse(greatest_.span, "has more bits than");
  }
  if (const Span real = first_[Number::kFloat]; !real.empty()) {
    return refuse(real, "is no integer, so it is not of type");
  }
  const uint32_t unsigned_bits = std::max(integer->bits, 1U) - 1;
  if (!least_.span.empty() &&
      (integer->sign == IntegerType::kUnsigned || !FitsIn(least_, unsigned_bits, 1))) {
    return refuse(least_.span, "is out of the range of");
  }
  return FitsIn(greatest_, integer->sign == IntegerType::kSigned ? unsigned_bits : integer->bits) ||
         refuse(greatest_.span, "is out of the range of");
}

}  // namespace hlocheck::stablehlo
