#pragma once

#include "host/engine/engine.h"

namespace hlocheck {

// Has the plugins of this build, and reads no hlocheck.toml.
inline EngineOptions BundledOptions(std::vector<std::string> profiles = {},
                                    std::vector<std::string> assignments = {}) {
  return {.plugins = {.bundled_folder = HLOCHECK_BUILD_DIR "/plugins"},
          .profile = {.profiles = std::move(profiles),
                      .isolated = true,
                      .assignments = std::move(assignments)}};
}

}  // namespace hlocheck
