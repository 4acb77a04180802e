#include "core/formats/hlo/text/escapes.h"

#include <charconv>
#include <cstdint>
#include <optional>

namespace hlocheck::hlo {
namespace {

struct Escape {
  size_t size;  // Without the backslash.
  uint32_t value;
  bool is_code_point = false;  // Else it is a byte.
};

std::optional<Escape> NumericEscape(std::string_view digits, int base) {
  uint32_t value = 0;
  const auto [last, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error != std::errc()) return {};
  return Escape{static_cast<size_t>(last - digits.data()), value};
}

// `text` follows a backslash.
std::optional<Escape> ReadEscape(std::string_view text) {
  constexpr std::string_view kLetters = "abfnrtv\\?'\"";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\?'\"";
  if (text.empty()) return {};
  if (const size_t letter = kLetters.find(text[0]); letter != std::string_view::npos) {
    return Escape{1, static_cast<uint32_t>(kMeanings[letter])};
  }
  if (text[0] == 'u' || text[0] == 'U') {
    const size_t width = text[0] == 'u' ? 4 : 8;
    const std::optional<Escape> point = NumericEscape(text.substr(1, width), 16);
    if (!point || point->size != width || point->value > 0x10ffff) return {};
    return Escape{width + 1, point->value, true};
  }
  const bool is_hex = text[0] == 'x' || text[0] == 'X';
  const std::optional<Escape> byte =
      is_hex ? NumericEscape(text.substr(1), 16) : NumericEscape(text.substr(0, 3), 8);
  if (!byte || byte->value > 0xff) return {};
  return Escape{byte->size + (is_hex ? 1 : 0), byte->value};
}

void AppendUtf8(uint32_t point, std::string& text) {
  constexpr uint32_t kLeads[] = {0, 0xc0, 0xe0, 0xf0};
  uint32_t trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(kLeads[trailing] | point >> 6 * trailing);
  while (trailing-- > 0) text += static_cast<char>(0x80U | (point >> 6 * trailing & 0x3fU));
}

}  // namespace

size_t FindBadEscape(std::string_view text) {
  for (size_t at = text.find('\\'); at != std::string_view::npos;) {
    const std::optional<Escape> escape = ReadEscape(text.substr(at + 1));
    if (!escape) return at;
    at = text.find('\\', at + 1 + escape->size);
  }
  return std::string_view::npos;
}

std::string DecodeEscapes(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::optional<Escape> escape =
        text[at] == '\\' ? ReadEscape(text.substr(at + 1)) : std::nullopt;
    if (escape && escape->is_code_point) {
      AppendUtf8(escape->value, decoded);
    } else {
      decoded += escape ? static_cast<char>(escape->value) : text[at];
    }
    if (escape) at += escape->size;
  }
  return decoded;
}

}  // namespace hlocheck::hlo
