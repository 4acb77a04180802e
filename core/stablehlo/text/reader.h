// The reader of MLIR text.
#pragma once

#include "core/ir/builder.h"

namespace hlocheck::stablehlo {

// The start of a file is enough.
bool LooksLikeMlir(const Input& input);

void ReadMlir(Builder& builder);

}  // namespace hlocheck::stablehlo
