// An op's properties are its own attributes, written in the order of their names but without them.
#pragma once

#include <vector>

#include "core/formats/mlir/bytecode/tables.h"

namespace hlocheck::bytecode {

// Adds them to `entries`, under the names that the op's dialect gives them. Gives false if their
// number fits no release of the op that hlocheck knows.
bool DecodeProperties(Tables& tables, const stablehlo::OpInfo& op, bool is_vhlo, Span bytes,
                      std::vector<Entry>& entries);

}  // namespace hlocheck::bytecode
