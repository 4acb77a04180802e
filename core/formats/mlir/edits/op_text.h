// Writes whole ops in MLIR text: core/ir/mlir_ops.def, read backwards.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/formats/mlir/edits/attribute_text.h"

namespace hlocheck {

struct MlirSignature {
  // From the colon on, in the layout of that name. Empty if it has no types to list.
  std::string Text(std::string_view layout) const;

  std::vector<std::string> operands;
  std::vector<std::string> results;
};

struct NewMlirOp {
  // In its custom form, if that is wanted and hlocheck can write it. Without the result's name.
  std::string Text(bool wants_generic) const;

  // The generic form, before and after where its regions go.
  std::string GenericHead() const;
  std::string GenericTail() const;
  // Takes those of `keys` that `op` has, unless it has its own.
  void Inherit(const Module& module, OpId op, std::span<const std::string_view> keys);

  const stablehlo::OpInfo& info;
  std::vector<std::string> operands;
  std::vector<MlirAttribute> attributes;
  MlirSignature signature;
};

// The op to write for `opcode`. Throws Unspellable if MLIR has none without regions.
const stablehlo::OpInfo& MlirOpFor(Id opcode);

}  // namespace hlocheck
