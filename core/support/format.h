// fmt::format, with its code compiled once instead of in every file.
#pragma once

#include <fmt/core.h>

#include <string>

namespace hlocheck {

std::string FormatErased(fmt::string_view pattern, fmt::format_args arguments);

template <class... Arguments>
[[gnu::cold]] std::string Format(fmt::format_string<const Arguments&...> pattern,
                                 const Arguments&... arguments) {
#if FMT_VERSION >= 100000
  return FormatErased(pattern.get(), fmt::make_format_args(arguments...));
#else
  return FormatErased(pattern, fmt::make_format_args(arguments...));
#endif
}

}  // namespace hlocheck
