#pragma once

#include "rules.h"
#include "sweep.h"

namespace dead_ops {

// Adds to `finding` the edits that carry out `removal`.
void ProposeEdits(const Sweep& sweep, const Removal& removal, Finding& finding);

}  // namespace dead_ops
