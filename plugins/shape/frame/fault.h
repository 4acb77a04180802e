// A finding that is held back until it is known not to follow from an earlier one.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "shape.h"

namespace shape {

struct Fault {
  template <class... Arguments>
  [[gnu::cold]] Fault& Note(Place other, std::string_view pattern, const Arguments&... arguments) {
    notes.emplace_back(other, Format(pattern, arguments...));
    return *this;
  }

  template <class... Arguments>
  [[gnu::cold]] Fault& Help(std::string_view pattern, const Arguments&... arguments) {
    help = Format(pattern, arguments...);
    return *this;
  }

  // So that a guard can `return op.Fail(...)`.
  operator bool() const { return false; }

  const Rule* rule;
  Place place;
  std::string message;
  std::string help = {};
  std::vector<std::pair<Place, std::string>> notes = {};
};

}  // namespace shape
