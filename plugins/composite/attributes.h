// Questions about `composite_attributes`: a dictionary in StableHLO, and its text in HLO.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "composite.h"

namespace hlocheck::composite {

bool HasAttribute(Op composite, std::string_view name);

// Gives a number to each composite's attributes. Equal numbers mean equal attributes.
class AttributeNumbering {
 public:
  size_t NumberOf(Op composite);

 private:
  size_t Number(Attribute attribute);
  std::string Fingerprint(Attribute attribute);

  std::unordered_map<Id, size_t> by_id_;
  std::unordered_map<std::string, size_t> by_fingerprint_;
};

}  // namespace hlocheck::composite
