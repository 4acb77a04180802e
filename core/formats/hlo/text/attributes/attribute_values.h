#pragma once

#include <vector>

#include "core/formats/hlo/text/attributes/attribute_table.h"
#include "core/formats/hlo/text/parser.h"
#include "core/formats/hlo/text/shapes.h"

namespace hlocheck::hlo {

// Reads a value that names no op or computation, and adds its entries without their spans.
void ReadAttributeValue(Parser& in, ShapeReader& shapes, const AttributeInfo& info,
                        std::vector<Entry>& entries);

// `(f32[2], s32[]) -> f32[2]`, as `parameter_types` and `result_types`. A computation's own
// signature also names its parameters.
void ReadSignature(Parser& in, ShapeReader& shapes, bool has_names, std::vector<Entry>& entries);

}  // namespace hlocheck::hlo
