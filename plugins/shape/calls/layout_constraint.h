// The layouts that a custom call asks for.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

bool RequireLayoutConstraints(const CheckedOp& op);

}  // namespace shape
