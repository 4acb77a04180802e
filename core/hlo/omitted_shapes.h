// HLO lets many ops leave out their result shape.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>

#include "core/hlo/draft.h"

namespace hlocheck::hlo {

// Gives an op the shape that it has if it is right. Whether it is right is for plugins to say.
class OmittedShapes {
 public:
  OmittedShapes(Parser& in, ShapeReader& shapes) : in_(in), shapes_(shapes) {}

  // Unknown, with a finding, if the op must have a shape written or is too wrong to have one.
  Shape Infer(const Draft& draft);

 private:
  struct Extent {
    uint32_t depth = 0;
    uint64_t nodes = 1;
  };

  Extent Measure(TypeId type);

  Parser& in_;
  ShapeReader& shapes_;
  tsl::robin_map<TypeId, Extent> extents_;
};

}  // namespace hlocheck::hlo
