// The layouts that a custom call asks for.
#pragma once

#include "subject.h"

namespace shape {

bool RequireLayoutConstraints(const Subject& op);

}  // namespace shape
