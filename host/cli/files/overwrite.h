#pragma once

#include <span>
#include <string>

#include "core/rewrite/revision.h"

namespace hlocheck {

// One slip, such as `-o *.hlo`, must not cost a file. Throws Error if `output` holds a module or a
// profile, or is one of `needed`, which need not exist yet.
void RefuseToOverwrite(const std::string& output, std::span<const std::string> needed);

// The same for an output that is itself a module, and so may take the place of one.
void RefuseToOverwriteProfile(const std::string& output, const std::string& config);

// Writes a revision of the file `input`. Throws Error if `output` holds a module that would be
// lost: one that is neither the revision nor its original, nor an earlier and unedited output for
// that file.
void WriteFixedCopy(const std::string& output, const std::string& input, const Revision& revision);

}  // namespace hlocheck
