// The back end that a module is for, as the profile states it or the module shows it.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/ir/module.h"

namespace hlocheck {

// The keys of a profile's `[target]`.
inline constexpr std::array<std::string_view, 2> kTargetKeys{"layout-sensitive", "mixed-precision"};

template <class Item>
using ByTargetKey = std::array<Item, kTargetKeys.size()>;

struct TargetFlag {
  bool value = false;
  std::string_view reason;  // Why it was inferred so; empty if a profile has set it.
};

ByTargetKey<TargetFlag> InferTarget(const Module& module,
                                    const ByTargetKey<std::optional<bool>>& stated);

}  // namespace hlocheck
