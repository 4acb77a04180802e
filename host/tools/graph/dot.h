#pragma once

#include <span>
#include <string>
#include <string_view>

#include "host/tools/graph/neighbourhood.h"

namespace hlocheck {

// In Graphviz's language, with a frame around each computation and the ops' `findings` in red.
std::string DotText(const Module& module, const Neighbourhood& shown,
                    std::span<const Finding> findings);

// Has Graphviz's `dot` draw it. `format` is `svg` or `png`. Throws Error.
std::string RenderDot(std::string_view dot, const std::string& format);

}  // namespace hlocheck
