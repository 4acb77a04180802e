#pragma once

#include "core/rewrite/speller.h"

namespace hlocheck {

std::unique_ptr<Speller> MakeHloSpeller(const Module& module, const Changes& changes, Splices& out);

}  // namespace hlocheck
