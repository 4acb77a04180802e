// Makes op checks of rules.
#pragma once

#include "checked_op.h"

namespace shape {

// Skips an op that is like one that has passed, and holds back one whose regions come first.
void RunRule(Op op, Context& context, OpRule rule);

template <OpRule kRule>
void Run(Op op, Context& context) {
  RunRule(op, context, kRule);
}

}  // namespace shape
