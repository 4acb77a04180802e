// The value of an integer that is computed from constants alone.
#pragma once

#include <optional>

#include "../frame/shape.h"

namespace shape {

// Of element `index`, in row-major order. Nothing if it depends on data, or takes long to work out.
std::optional<int64_t> ConstantIntegerOf(Node node, size_t index);

}  // namespace shape
