// Keeps users' text as text, whatever bytes it holds.
#pragma once

#include <string>
#include <string_view>

namespace hlocheck {

// Writes each byte that is not UTF-8 as `\xNN`.
std::string ValidUtf8(std::string_view text);

// As ValidUtf8, and so too each byte of a control character: safe on one line of a terminal.
std::string Printable(std::string_view text);

}  // namespace hlocheck
