#include "core/analysis/sharding/sharding.h"

#include <algorithm>

#include "core/ir/abi_views.h"

namespace hlocheck {

std::span<const int64_t> Sharding::tiles() const {
  return std::span(grid).first(grid.size() - std::min(grid.size(), subgroups.size()));
}

void Sharding::Simplify() {
  if (kind != HLOCHECK_SHARDING_TILED || subgroups.empty() || subgroups.size() > grid.size())
    return;
  if (!std::ranges::all_of(tiles(), [](int64_t count) { return count == 1; })) return;
  uint32_t only = HLOCHECK_SHARDING_NONE;
  for (size_t i = 0; i < subgroups.size(); ++i) {
    if (grid[tiles().size() + i] == 1) continue;
    if (only != HLOCHECK_SHARDING_NONE && only != subgroups[i]) return;
    only = subgroups[i];
  }
  if (std::ranges::count(subgroups, subgroups.front()) == std::ssize(subgroups))
    only = subgroups[0];
  if (only != HLOCHECK_SHARDING_NONE) kind = only;
}

void Sharding::Publish() {
  for (Sharding& element : elements) element.Publish();
  view = {.size = sizeof view,
          .kind = kind,
          .grid = ArrayOf(grid),
          .subgroups = ArrayOf(subgroups),
          .devices = ArrayOf(devices),
          .iota_dims = ArrayOf(iota_dims),
          .iota_permutation = ArrayOf(iota_permutation),
          .elements = ArrayOf(elements),
          .text = ToAbi(text),
          .problem = ToAbi(problem),
          .is_open = is_open ? 1U : 0U};
}

}  // namespace hlocheck
