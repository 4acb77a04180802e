// The names that XLA allows.
#pragma once

#include <string_view>

#include "core/hlo/parser.h"

namespace hlocheck::hlo {

// Why XLA refuses an op this name, or null.
const char* FindNameFault(std::string_view name, bool has_percent);

// The name of a module or a computation, with the colon that may follow it.
Span ExpectTitle(Parser& in, std::string_view wanted);

}  // namespace hlocheck::hlo
