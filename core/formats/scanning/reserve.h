#pragma once

#include "core/ir/module.h"

namespace hlocheck {

// Makes room in the tables for what a text will probably hold.
void ReserveForText(Module& module);

}  // namespace hlocheck
