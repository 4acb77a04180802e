// Files that are of none of our formats.
#pragma once

#include <string>
#include <string_view>

#include "core/ir/input.h"
#include "core/ir/refusal.h"

namespace hlocheck {

// Whether it starts with bytes that no text has.
bool HasControlBytes(std::string_view bytes);

// By its byte-order mark, or by the zeros that ASCII has in it.
bool IsUtf16(std::string_view bytes);

// Says what the file is instead of a module.
Refusal DescribeOtherFile(const Input& input);

// Whether a file, gzipped or not, starts as a module does. It reads only a few kilobytes, and says
// yes to a file that it cannot read, so that checking the file reports why.
bool MayHoldModule(const std::string& path);

}  // namespace hlocheck
