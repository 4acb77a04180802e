// An op comes before the ops in its regions, but is checked after them, as the caller of an HLO
// computation is: a mistake in there can be why the region does not suit it.
#pragma once

#include <optional>
#include <vector>

#include "checked_op.h"

namespace shape {

class WaitingOwners {
 public:
  struct Owner {
    Op op;
    OpRule rule;
    Id last_inside;
  };

  // False if the op has nothing to wait for.
  bool Add(Op op, OpRule rule) {
    if (op.callees().empty()) return false;
    const Computation region = op.callees().back();
    if (!region.is_region() || !region.root() || region.root().id() < op.id()) return false;
    innermost_last_.push_back({op, rule, region.root().id()});
    return true;
  }

  // The innermost one, if its regions end before the op with this id.
  std::optional<Owner> TakeEndedBefore(Id next) {
    if (innermost_last_.empty() || innermost_last_.back().last_inside >= next) return std::nullopt;
    const Owner owner = innermost_last_.back();
    innermost_last_.pop_back();
    return owner;
  }

 private:
  std::vector<Owner> innermost_last_;
};

}  // namespace shape
