// What the rules need to know of a list of device ids.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace shape {

struct Census {
  static Census Of(std::vector<int64_t> ids) {
    std::ranges::sort(ids);
    Census census{.total = static_cast<int64_t>(ids.size())};
    if (ids.empty()) return census;
    census.least = ids.front();
    census.greatest = ids.back();
    size_t run = 0;
    for (size_t i = 0; i < ids.size(); ++i) {
      run = i != 0 && ids[i] == ids[i - 1] ? run + 1 : 1;
      if (run > census.most_repeats) census.commonest = ids[i];
      census.most_repeats = std::max(census.most_repeats, run);
      if (ids[i] == census.first_absent) ++census.first_absent;
    }
    return census;
  }

  int64_t total = 0;
  int64_t least = 0;
  int64_t greatest = -1;
  int64_t first_absent = 0;
  int64_t commonest = 0;
  size_t most_repeats = 0;
};

}  // namespace shape
