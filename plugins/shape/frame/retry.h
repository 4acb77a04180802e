// Runs a rule on an op so that one mistake earns one finding.
#pragma once

#include "checked_op.h"

namespace shape {

// If the op fails with a value that was reported as wrongly declared, it gets a second attempt with
// the shape that was inferred for that value. Gives whether the first attempt found nothing at all.
bool CheckWithRetry(Op op, Context& context, Workspace& workspace, OpRule rule);

}  // namespace shape
