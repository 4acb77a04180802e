// The reader of MLIR text.
#pragma once

#include <string_view>

#include "core/ir/builder.h"

namespace hlocheck::stablehlo {

// The start of a file is enough.
bool LooksLikeMlir(const Input& input);

void ReadMlir(Builder& builder);

// Whether it has what frameworks and printers write, and people do not.
bool IsCompilerText(std::string_view text);

}  // namespace hlocheck::stablehlo
