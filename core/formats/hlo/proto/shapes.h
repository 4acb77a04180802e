#pragma once

#include <span>
#include <vector>

#include "core/formats/hlo/proto/message.h"
#include "core/formats/hlo/text/shapes.h"

namespace hlocheck::proto {

// An element type of XLA's `PrimitiveType`.
struct Primitive {
  int64_t number;
  ElementId element;
  Field literal_field;  // Where a `LiteralProto` keeps such elements.
};

std::span<const Primitive> Primitives();

class ShapeDecoder {
 public:
  explicit ShapeDecoder(Builder& builder)
      : builder_(builder), maker_(builder), known_(builder.module().input.bytes()) {}

  hlo::ShapeMaker& maker() { return maker_; }

  // Of a `ShapeProto`. Gives up the op if it is not valid.
  hlo::Shape Decode(std::string_view bytes);
  AttributeId DecodeAttribute(std::string_view bytes);

 private:
  hlo::Shape DecodeAtDepth(const Message& shape, uint32_t depth);
  hlo::Shape DecodeMember(std::string_view bytes, uint32_t depth);
  hlo::Shape DecodeGroup(const Message& shape, uint32_t depth);
  hlo::Shape DecodeArray(const Message& shape, ElementId element);
  LayoutId DecodeLayout(const Message& layout, TypeId type);
  AttributeId DecodeLayoutDetails(const Message& layout);

  Builder& builder_;
  hlo::ShapeMaker maker_;
  SpellingCache<hlo::Shape> known_;
  Ints dims_;
  Ints ints_;
};

}  // namespace hlocheck::proto
