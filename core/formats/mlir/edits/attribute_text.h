// Writes attributes as MLIR text has them: core/formats/mlir/attributes.def, read backwards.
#pragma once

#include <string>
#include <vector>

#include "core/formats/mlir/op_table.h"
#include "core/ir/module.h"
#include "core/rewrite/changes.h"
#include "core/rewrite/splices.h"

namespace hlocheck {

struct MlirAttribute {
  std::string name;
  bool is_inherent = false;  // It is in its op's row, and not discardable.
  ItemText item = {};        // `name = value`, as in a dictionary; nothing if it is removed.
  ItemText custom = {};      // As the op's custom form has it, if hlocheck can write that.
  Span old = {};             // Where the op has it now, if it does.
};

// One for each attribute of the text that holds any of `attributes`. One that holds several keys is
// completed from the entries `old`. `op` is null for an op of another dialect, and `type` is that
// of any literal.
std::vector<MlirAttribute> MlirAttributeTexts(const Module& module, const stablehlo::OpInfo* op,
                                              const NewAttributes& attributes, Range old,
                                              const NewType& type);

}  // namespace hlocheck
