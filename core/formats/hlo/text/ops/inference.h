// The shape that an op has if it is right.
#pragma once

#include <optional>

#include "core/formats/hlo/text/ops/draft.h"

namespace hlocheck::hlo {

// Thrown where the op is too wrong to go on.
struct NoShapeFits {};

// Nothing for an op that must have its shape written.
std::optional<Shape> InferShape(const Module& module, ShapeMaker& shapes, const Draft& draft);

}  // namespace hlocheck::hlo
