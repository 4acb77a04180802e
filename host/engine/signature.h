#pragma once

#include <string>

#include "core/ir/module.h"

namespace hlocheck {

// What tells an op from others of its name and opcode, and stays when a compiler numbers it anew:
// its types, and a digest of its attributes. Baselines store it, so its form is fixed.
std::string SignatureOf(const Module& module, OpId op);

}  // namespace hlocheck
