#include "host/support/escape.h"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "core/support/format.h"

namespace hlocheck {
namespace {

// With the characters that break a line, or reverse its direction.
bool IsControl(unsigned code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

std::string EscapeBytes(std::string_view text, bool controls_too) {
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

}  // namespace

std::string ValidUtf8(std::string_view text) { return EscapeBytes(text, false); }
std::string Printable(std::string_view text) { return EscapeBytes(text, true); }

}  // namespace hlocheck
