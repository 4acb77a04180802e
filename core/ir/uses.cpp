#include "core/ir/uses.h"

#include <numeric>

namespace hlocheck {

// A counting sort. Counts start two places up, so that filling leaves each start in its own place.
Uses::Uses(const Module& module, size_t count, Range Op::*list) : starts_(count + 2) {
  for (const Op& op : module.ops) {
    for (const Id used : module.Ids(op.*list)) ++starts_[used + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  users_.resize(starts_.back());
  for (OpId op = 0; op < module.ops.size(); ++op) {
    for (const Id used : module.Ids(module.ops[op].*list)) users_[starts_[used + 1]++] = op;
  }
}

}  // namespace hlocheck
