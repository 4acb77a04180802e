// An op that differs from an earlier one only in its tuple index is copied from it, but is not like
// it. It may be like an earlier copy.
#pragma once

#include <tsl/robin_map.h>

#include "core/ir/ids.h"
#include "core/support/id_hash.h"

namespace hlocheck::hlo {

class IndexTwins {
 public:
  // Of `copy`, which is `original` with another index. It is kNone for the first such copy.
  [[gnu::noinline]] OpId PrecedentOf(OpId copy, OpId original, uint32_t index) {
    const auto [first, is_new] = firsts_.try_emplace(uint64_t{original} << 32U | index, copy);
    return is_new ? kNone : first->second;
  }

 private:
  tsl::robin_map<uint64_t, OpId, IdHash> firsts_;
};

}  // namespace hlocheck::hlo
