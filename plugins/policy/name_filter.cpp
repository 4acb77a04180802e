#include "name_filter.h"

#include <stdexcept>

#include "../cost/common.h"

namespace hlocheck::policy {

bool NamesElement(std::string_view pattern, Element element) {
  return element == ElementId::Named(pattern) || FitsPattern(element.text(), pattern) ||
         FitsPattern(cost::HloNameOf(element), pattern);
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
