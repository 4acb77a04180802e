// Runs a rule on an op so that one mistake earns one finding.
#pragma once

#include "subject.h"

namespace shape {

using OpRule = bool (*)(const Subject&);

// If the op fails with a value that was reported as wrongly declared, it gets a second attempt with
// the shape that was inferred for that value.
void RunRule(Op op, Context& context, OpRule rule);

// Makes an op check of a rule.
template <OpRule kRule>
void Infer(Op op, Context& context) {
  RunRule(op, context, kRule);
}

}  // namespace shape
