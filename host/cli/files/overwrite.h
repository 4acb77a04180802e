#pragma once

#include <span>
#include <string>

namespace hlocheck {

// One slip, such as `-o *.hlo`, must not cost a file. Throws Error if `output` holds a module or a
// profile, or is one of `needed`, which need not exist yet.
void RefuseToOverwrite(const std::string& output, std::span<const std::string> needed);

// The same for an output that is itself a module, and so may take the place of one.
void RefuseToOverwriteProfile(const std::string& output, const std::string& config);

// Writes `fixed`, which was made from the file `input` and its text `original`. Throws Error if
// `output` holds a module that would be lost: one that is neither of those, nor an earlier and
// unedited output for that file.
void WriteFixedCopy(const std::string& output, const std::string& input, std::string_view original,
                    std::string_view fixed);

}  // namespace hlocheck
