#pragma once

#include <cstdint>

#include "core/ir/ids.h"

namespace hlocheck {

// The host's own copy of a hlocheck_edit, with its ids checked.
struct Edit {
  uint32_t kind;
  Id target;
};

}  // namespace hlocheck
