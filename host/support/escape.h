// Keeps users' text as text, whatever bytes it holds.
#pragma once

#include <string>
#include <string_view>

namespace hlocheck {

// Writes each byte that is not UTF-8 as `\xNN`.
std::string ValidUtf8(std::string_view text);

// As ValidUtf8, and so too each byte of a control character: safe on one line of a terminal.
std::string Printable(std::string_view text);

// Printable, and safe in XML text and in a quoted attribute.
std::string XmlEscaped(std::string_view text);

// Writes each of the `reserved` characters as `%NN`.
std::string PercentEncoded(std::string_view text, std::string_view reserved);

// A file's path as the path of a URI.
std::string UriEncoded(std::string_view path);

inline bool ContinuesCharacter(char byte) { return (byte & 0xc0) == 0x80; }
size_t CountCharacters(std::string_view text);

}  // namespace hlocheck
