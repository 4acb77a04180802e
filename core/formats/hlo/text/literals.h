// Literals are checked against their shapes in passing, and decoded only on demand.
#pragma once

#include <span>

#include "core/formats/hlo/text/parser.h"
#include "core/formats/hlo/text/shapes.h"

namespace hlocheck::hlo {

// What stands between the parentheses of `constant(...)`.
AttributeId ReadLiteral(Parser& in, TypeId type);

// `f32[2] {1, 2}`, or a tuple of such.
AttributeId ReadShapedLiteral(Parser& in, ShapeReader& shapes);

// As SourceDetails::ReadLiteral.
bool DecodeLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                   std::span<double> reals);

}  // namespace hlocheck::hlo
