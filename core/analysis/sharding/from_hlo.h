// Shardings in HLO's syntax.
#pragma once

#include <string_view>

#include "core/analysis/sharding/sharding.h"
#include "core/ir/attribute_view.h"

namespace hlocheck {

// From the dictionary that an HLO reader makes.
Sharding ShardingFromHlo(AttributeView dictionary);

// From the text of an `mhlo.sharding`.
Sharding ShardingFromString(std::string_view text);

}  // namespace hlocheck
