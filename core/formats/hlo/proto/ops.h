#pragma once

#include <tsl/robin_set.h>

#include "core/formats/hlo/proto/attributes.h"
#include "core/formats/hlo/proto/index.h"
#include "core/formats/hlo/proto/repeats.h"
#include "core/formats/hlo/text/ops/draft.h"
#include "core/formats/hlo/text/ops/omitted_shapes.h"

namespace hlocheck::proto {

class OpDecoder {
 public:
  OpDecoder(Builder& builder, Index& index, ShapeDecoder& shapes, const Message& module)
      : builder_(builder),
        module_(builder.module()),
        index_(index),
        shapes_(shapes),
        attributes_(builder, shapes, module),
        ignored_shapes_(builder, shapes.maker()),
        repeats_(builder, index),
        scope_(module_) {}

  // Adds its ops to the module. Computations are to be decoded in order.
  void DecodeComputation(ComputationId id);

 private:
  void DecodeOp(OpId id);
  void DecodeOpcode();
  void DecodeOperands(OpId id, const Message& op);
  void DecodePredecessors(OpId id, const Message& op);
  void DecodeCallees(const Message& op);
  void CheckCalleeCount(const Message& op);
  void ReplaceIgnoredShape(const Message& op);
  OpId Resolve(OpId user, int64_t id);
  void FindRoot();
  void Flag(uint32_t flags) { module_.computations[scope_.id].flags |= flags; }

  Builder& builder_;
  Module& module_;
  Index& index_;
  ShapeDecoder& shapes_;
  AttributeDecoder attributes_;
  hlo::OmittedShapes ignored_shapes_;
  Repeats repeats_;
  hlo::Scope scope_;
  hlo::Draft& draft_ = scope_.draft;
  std::vector<ComputationId> callees_;
  Ints ids_;
  // So that each mistake is reported once.
  tsl::robin_set<uint64_t, IdHash> missing_ids_;
  tsl::robin_set<uint64_t, IdHash> reported_;  // Pairs of a user and the op that it names.
};

}  // namespace hlocheck::proto
