#pragma once

#include <string>
#include <string_view>

#include "core/ir/input.h"

namespace hlocheck {

inline bool IsGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

struct Gunzipped {
  Input contents;     // As far as they could be read.
  std::string fault;  // Empty, or what is wrong with the file: "is cut short".
};

// Stops after `limit` bytes. Like `gunzip`, it joins the members of a file that has several.
Gunzipped Gunzip(std::string_view bytes, size_t limit);

}  // namespace hlocheck
