#pragma once

#include <span>

#include "core/formats/hlo/proto/shapes.h"

namespace hlocheck::proto {

// Checks that a `LiteralProto` has its shape's elements, and leaves them for DecodeElements.
AttributeId AddLiteral(Builder& builder, ShapeDecoder& shapes, const Message& literal);

// As SourceDetails::ReadLiteral.
bool DecodeElements(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                    std::span<double> reals);

}  // namespace hlocheck::proto
