// The profiles of configs/, built into the program so that no installation can lose them.
#pragma once

#include <span>
#include <string_view>

namespace hlocheck {

struct BundledProfile {
  std::string_view name;
  std::string_view text;
};

std::span<const BundledProfile> BundledProfiles();

}  // namespace hlocheck
