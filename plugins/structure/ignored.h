#pragma once

#include <hlocheck/sdk.h>

namespace hlocheck::structure {

inline const sdk::Rule kIgnoredDeclaration({
    .name = "ignored-declaration",
    .severity = sdk::Severity::kWarning,
    .summary = "XLA uses what the module declares.",
    .explanation = "XLA's parser drops the parameters of a computation's signature, and every "
                   "alias of an output but the first. When they disagree with what it keeps, the "
                   "module does not do what it says.",
    .example = "double (x: f32[8]) -> f32[4] {\n"
               "  x = f32[4] parameter(0)\n"
               "  ROOT sum = f32[4] add(x, x)\n"
               "}",
});

}  // namespace hlocheck::structure
