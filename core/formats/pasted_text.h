// What happens to a module's text on its way through a log, a chat or a web page.
#pragma once

#include <optional>
#include <string_view>

#include "core/ir/refusal.h"

namespace hlocheck {

// Says so if that is why the line with the offset `failure` could not be read.
std::optional<Refusal> DescribePastedText(std::string_view text, uint32_t failure);

}  // namespace hlocheck
