// The element type of a sum of products, which dots and convolutions choose for themselves.
#pragma once

#include "subject.h"

namespace shape {

// Concludes with an array of `dims`, and of whichever element type the op declares.
bool ProducesProducts(const Subject& op, const Shape& lhs, const Shape& rhs, const Dims& dims);

}  // namespace shape
