#include "name_filter.h"

#include <stdexcept>

namespace hlocheck::policy {

bool FitsPattern(std::string_view name, std::string_view pattern) {
  size_t star = pattern.find('*');
  if (star == std::string_view::npos) return name == pattern;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  // Each part between two stars is best taken where it first occurs.
  for (size_t at = star;;) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) return name.substr(at).ends_with(pattern);
    at = name.find(pattern.substr(0, star), at);
    if (at == std::string_view::npos) return false;
    at += star;
  }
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
