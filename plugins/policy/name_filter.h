// A pair of options: the only names that may occur, and names that may not.
#pragma once

#include <hlocheck/sdk.h>

#include <string_view>

namespace hlocheck::policy {

using namespace sdk;

// In either format's spelling.
bool NamesElement(std::string_view pattern, Element element);

inline bool HasWildcard(std::string_view pattern) {
  return pattern.find('*') != std::string_view::npos;
}

struct NameFilter {
  bool is_set() const { return allowed || forbidden; }

  // `names(pattern)` says whether a pattern names what is judged. Forbidding wins over allowing.
  template <class Names>
  bool Rejects(Names names, bool needs_listing = true) const {
    return Lists(forbidden, names) || (allowed && needs_listing && !Lists(allowed, names));
  }

  template <class Names>
  static bool Lists(Setting patterns, Names names) {
    for (const Setting pattern : patterns) {
      if (names(pattern.string())) return true;
    }
    return false;
  }

  // Ends the run if a pattern is mistyped, since a rule that can never fire would go unnoticed.
  void RequireKnown(bool (*is_known)(std::string_view), std::string_view noun) const;

  Setting allowed;
  Setting forbidden;
};

}  // namespace hlocheck::policy
