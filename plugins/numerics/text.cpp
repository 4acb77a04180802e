#include "text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace hlocheck::numerics {

std::string NumberText(double number, int digits) {
  if (std::isnan(number)) return "NaN";
  if (number == 0) return "0";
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

}  // namespace hlocheck::numerics
