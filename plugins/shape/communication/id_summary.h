// What the rules need to know of a list of device ids.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace shape {

struct IdSummary {
  static IdSummary Of(std::vector<int64_t> ids) {
    std::ranges::sort(ids);
    IdSummary summary{.total = static_cast<int64_t>(ids.size())};
    if (ids.empty()) return summary;
    summary.least = ids.front();
    summary.greatest = ids.back();
    size_t run = 0;
    for (size_t i = 0; i < ids.size(); ++i) {
      run = i != 0 && ids[i] == ids[i - 1] ? run + 1 : 1;
      if (run > summary.most_repeats) summary.commonest = ids[i];
      summary.most_repeats = std::max(summary.most_repeats, run);
      if (ids[i] == summary.first_absent) ++summary.first_absent;
    }
    return summary;
  }

  int64_t total = 0;
  int64_t least = 0;
  int64_t greatest = -1;
  int64_t first_absent = 0;
  int64_t commonest = 0;
  size_t most_repeats = 0;
};

}  // namespace shape
