#pragma once

#include "core/ir/module.h"

namespace hlocheck {

// Makes room in the tables for what a text will probably hold.
void ReserveForText(Module& module);

// Makes room in the tables that grow with every op and every computation.
void ReserveForOps(Module& module, size_t ops, size_t computations);

}  // namespace hlocheck
