// HLO lets many ops leave out their result shape, and ignores the one that a few ops write.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <optional>

#include "core/formats/hlo/text/ops/draft.h"

namespace hlocheck::hlo {

// XLA works out the shape of a transfer or a token for itself.
constexpr bool IgnoresWrittenShape(Id opcode) {
  // clang-format off
  switch (opcode) {
    case opcode::kAddDependency: case opcode::kAfterAll: case opcode::kInfeed:
    case opcode::kOutfeed: case opcode::kRecv: case opcode::kRecvDone:
    case opcode::kSend: case opcode::kSendDone: return true;
    default: return false;
  }
  // clang-format on
}

// Gives an op the shape that it has if it is right. Whether it is right is for plugins to say.
class OmittedShapes {
 public:
  OmittedShapes(Builder& builder, ShapeMaker& shapes) : builder_(builder), shapes_(shapes) {}

  // Unknown, with a finding, if the op must have a shape written or is too wrong to have one.
  Shape Infer(const Draft& draft);
  // For an op that IgnoresWrittenShape: gives it XLA's, and keeps a written shape that differs as
  // the attribute `written_type`.
  void Impose(Draft& draft);

 private:
  struct Extent {
    uint32_t depth = 0;
    uint64_t nodes = 1;
  };

  std::optional<Shape> Imposed(const Draft& draft);
  // Unknown, with a finding, if the shape is over a limit.
  Shape Limited(Shape shape, Span span);
  Extent Measure(TypeId type);

  Builder& builder_;
  ShapeMaker& shapes_;
  tsl::robin_map<TypeId, Extent> extents_;
};

}  // namespace hlocheck::hlo
