#pragma once

#include "core/ir/builder.h"

namespace hlocheck::bytecode {

// Bytecode keeps no names of values. This gives each the one that it has when MLIR prints the
// module.
void NameValues(Builder& builder);

}  // namespace hlocheck::bytecode
