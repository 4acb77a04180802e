#include "core/formats/hlo/text/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace hlocheck::hlo {
namespace {

const char* SkipDigits(const char* at) {
  while (IsDigit(*at)) ++at;
  return at;
}

// Each of these gives the end of what it read, or null.

const char* ScanFinite(const char* first, Number& number) {
  if (!IsDigit(*first) && !(*first == '.' && IsDigit(first[1]))) return nullptr;
  const char* at = SkipDigits(first);
  number.decimal_digits = at - first;
  if (*at == '.') at = SkipDigits(at + 1);
  if (*at != 'e' && *at != 'E') return at;
  at += at[1] == '+' ? 2 : 1;
  const std::optional<int64_t> exponent = ScanInt(at);
  if (!exponent) return nullptr;
  number.decimal_digits += std::clamp<int64_t>(*exponent, INT32_MIN, INT32_MAX);
  return at;
}

const char* ScanNonFinite(std::string_view text, Number& number) {
  number.is_finite = false;
  if (!text.starts_with("nan(0x")) {
    return text.starts_with("inf") || text.starts_with("nan") ? text.data() + 3 : nullptr;
  }
  const char* last =
      std::from_chars(text.data() + 6, text.data() + text.size(), number.nan_payload, 16).ptr;
  return *last == ')' && number.nan_payload != 0 ? last + 1 : nullptr;
}

}  // namespace

double Number::Value() const {
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc()) {
    return value;
  }
  return std::copysign(decimal_digits > 0 ? HUGE_VAL : 0.0, text[0] == '-' ? -1.0 : 1.0);
}

std::optional<Number> EatNumber(Scanner& in) {
  Number number;
  const char* first = in.at() + (in.Peek() == '-' ? 1 : 0);
  const char* last = ScanFinite(first, number);
  if (last == nullptr) last = ScanNonFinite({first, in.end()}, number);
  if (last == nullptr || Is(*last, kInWord)) return {};
  number.text = {in.at(), last};
  in.MoveTo(last);
  return number;
}

double ExpectReal(Parser& in) {
  const std::optional<Number> number = EatNumber(in);
  if (!number) in.Unexpected("a number");
  return number->Value();
}

}  // namespace hlocheck::hlo
