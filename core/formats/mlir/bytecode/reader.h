#pragma once

#include <string_view>

#include "core/ir/builder.h"

namespace hlocheck::bytecode {

inline constexpr std::string_view kMagic = "ML\xefR";

// Of an input that starts with kMagic. Throws Refusal if it is damaged, or too new.
void ReadBytecode(Builder& builder);

}  // namespace hlocheck::bytecode
