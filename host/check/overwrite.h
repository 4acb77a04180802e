#pragma once

#include <span>
#include <string>

namespace hlocheck {

// One slip, such as `-o *.hlo`, must not cost a file. Throws Error if `output` holds a module or a
// profile, or is one of `needed`, which need not exist yet.
void RefuseToOverwrite(const std::string& output, std::span<const std::string> needed);

// The same for an output that is itself a module, and so may take the place of one.
void RefuseToOverwriteProfile(const std::string& output, const std::string& config);

}  // namespace hlocheck
