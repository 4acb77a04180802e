#pragma once

#include <memory>

#include "core/ir/input.h"
#include "core/ir/module.h"

namespace hlocheck {

// Reads a module of whichever format the bytes have. What cannot be read becomes its findings.
std::unique_ptr<Module> ReadModule(Input input);

}  // namespace hlocheck
