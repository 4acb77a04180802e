#include "core/support/format.h"

#include <fmt/format.h>

namespace hlocheck {

std::string FormatErased(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace hlocheck
