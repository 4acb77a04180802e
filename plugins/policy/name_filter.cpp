#include "name_filter.h"

#include <fnmatch.h>

#include <stdexcept>

namespace hlocheck::policy {

bool FitsPattern(std::string_view name, std::string_view pattern) {
  if (!HasWildcard(pattern)) return name == pattern;
  // Only `*` is special, since names have brackets.
  std::string escaped;
  for (const char c : pattern) escaped.append(c == '*' ? "" : "\\").push_back(c);
  return fnmatch(escaped.c_str(), std::string(name).c_str(), 0) == 0;
}

void NameFilter::RequireKnown(bool (*is_known)(std::string_view), std::string_view noun) const {
  for (const Setting patterns : {allowed, forbidden}) {
    for (const Setting pattern : patterns) {
      if (HasWildcard(pattern.string()) || is_known(pattern.string())) continue;
      throw std::invalid_argument(
          Format("`{}` in `plugins.policy.{}` is no {}", pattern.string(), patterns.key(), noun));
    }
  }
}

}  // namespace hlocheck::policy
