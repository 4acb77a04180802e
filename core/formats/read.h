#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/ir/builder.h"
#include "core/ir/module.h"

namespace hlocheck {

using Modules = std::vector<std::unique_ptr<Module>>;

// Reads the modules of a file, of whichever format its bytes have. There is at least one: what
// cannot be read becomes its findings.
Modules ReadModules(Input input, std::string_view file_name = {});

// Reads the bytes as one module, whatever marks they have of being several.
std::unique_ptr<Module> ReadModule(Input input, Repetition repetition = Repetition::kCopy);

}  // namespace hlocheck
