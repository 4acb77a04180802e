// The charts of the cost page, as HTML.
#pragma once

#include <string>

#include "host/engine/table.h"

namespace hlocheck {

// From the table `timeline`: step, bytes, where.
std::string MemoryChart(const Table& timeline);

// From the table `scopes`: scope, flops. Each scope lies under the one that holds it.
std::string IcicleChart(const Table& scopes);

}  // namespace hlocheck
