#pragma once

#include <memory>

#include "core/ir/builder.h"
#include "core/ir/input.h"
#include "core/ir/module.h"

namespace hlocheck {

// Reads a module of whichever format the bytes have. What cannot be read becomes its findings.
std::unique_ptr<Module> ReadModule(Input input, Repetition repetition = Repetition::kCopy);

}  // namespace hlocheck
