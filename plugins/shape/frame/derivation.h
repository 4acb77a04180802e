// Says how an op's result gets its dimensions, for a user who declared others.
#pragma once

#include <string>

#include "shape.h"

namespace shape {

// Empty for an op whose operands say it all.
std::string DerivationOf(Op op);

}  // namespace shape
