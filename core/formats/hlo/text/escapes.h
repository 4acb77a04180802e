// The C escapes of HLO's strings.
#pragma once

#include <string>
#include <string_view>

namespace hlocheck::hlo {

// Where the first escape that means nothing starts, or npos.
size_t FindBadEscape(std::string_view text);

// `text` has no bad escape.
std::string DecodeEscapes(std::string_view text);

}  // namespace hlocheck::hlo
