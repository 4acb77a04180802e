// Moves the text of outlined ops. A speller writes what goes around it.
#pragma once

#include <span>

#include "core/rewrite/rewrite.h"

namespace hlocheck {

// Each of `findings` has one edit, which outlines. Throws an EditFault.
Rewriting WriteOutlines(const Module& module, MakeSpeller make_speller,
                        std::span<const Finding* const> findings);

}  // namespace hlocheck
