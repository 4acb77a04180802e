#include "host/support/escape.h"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <cctype>

#include "core/support/format.h"

namespace hlocheck {
namespace {

// With the characters that break a line, or reverse its direction.
bool IsControl(unsigned code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

std::string EscapeBytes(std::string_view text, bool controls_too) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string escaped;
  escaped.reserve(text.size());
  while (!text.empty()) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned code = 0;
    const bool keep =
        rapidjson::UTF8<>::Decode(stream, &code) && !(controls_too && IsControl(code));
    if (keep) {
      escaped.append(text.substr(0, stream.Tell()));
    } else {
      escaped += Format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    }
    text.remove_prefix(keep ? stream.Tell() : 1);
  }
  return escaped;
}

template <class IsReserved>
std::string EncodePercent(std::string_view text, IsReserved is_reserved) {
  std::string encoded;
  for (const unsigned char byte : text) {
    encoded += is_reserved(byte) ? Format("%{:02X}", byte) : std::string(1, byte);
  }
  return encoded;
}

}  // namespace

std::string ValidUtf8(std::string_view text) { return EscapeBytes(text, false); }
std::string Printable(std::string_view text) { return EscapeBytes(text, true); }

std::string XmlEscaped(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"";
  constexpr std::string_view kEntities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string escaped;
  for (const char byte : Printable(text)) {
    const size_t special = kSpecial.find(byte);
    escaped += special != std::string_view::npos ? kEntities[special] : std::string_view(&byte, 1);
  }
  return escaped;
}

std::string PercentEncoded(std::string_view text, std::string_view reserved) {
  return EncodePercent(text,
                       [&](char byte) { return reserved.find(byte) != std::string_view::npos; });
}

std::string UriEncoded(std::string_view path) {
  return EncodePercent(path, [](unsigned char byte) {
    return std::isalnum(byte) == 0 &&
           std::string_view("/-._~").find(byte) == std::string_view::npos;
  });
}

size_t CountCharacters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, &ContinuesCharacter);
}

}  // namespace hlocheck
