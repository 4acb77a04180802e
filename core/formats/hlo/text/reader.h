// The reader of HLO text, as XLA prints it and as people type it.
#pragma once

#include <string_view>

#include "core/ir/builder.h"
#include "core/ir/input.h"

namespace hlocheck::hlo {

// Whether the input is meant as HLO text, though it may be full of mistakes.
bool LooksLikeHlo(const Input& input);

// Fills the builder's module from its input. The caller finishes it.
void ReadHlo(Builder& builder);

// Whether it has what XLA's printer writes, and people do not.
bool IsCompilerText(std::string_view text);

}  // namespace hlocheck::hlo
