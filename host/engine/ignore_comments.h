#pragma once

#include <vector>

#include "core/ir/module.h"
#include "host/engine/plugins/plan.h"

namespace hlocheck {

// Removes the findings that a comment `// hlocheck: ignore[RULE, ...]` covers, and gives their
// number. One that ends a line covers that line; one that stands alone, the next line of code. A
// comment that is not understood gets a finding, and the findings that it covers lose their edits.
size_t ApplyIgnoreComments(const Module& module, const Plan& plan, std::vector<Finding>& findings);

}  // namespace hlocheck
