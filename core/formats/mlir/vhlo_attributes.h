// VHLO writes out every default, spreads StableHLO's compound attributes over plain ones, and has
// tensors for arrays and strings for symbols. This undoes all that.
#pragma once

#include <string_view>
#include <vector>

#include "core/formats/mlir/attribute_maker.h"
#include "core/formats/mlir/op_table.h"

namespace hlocheck::stablehlo {

// Adds the names that the newest VHLO has for `word` of an op's row.
void AddVhloNames(std::string_view word, std::vector<std::string_view>& names);

// Turns the attributes of a VHLO op of any version into those of `op`. One that is not of the
// right kind stays as it is, for the assembler to report.
void UpgradeAttributes(Builder& builder, AttributeMaker& maker, const OpInfo& op,
                       std::vector<Entry>& entries);

// A literal of integers as an `array<...>`. Anything else stays as it is.
AttributeId AsArray(const Module& module, AttributeMaker& maker, AttributeId id);

// A type as a dot algorithm holds it.
AttributeId NameOfType(Builder& builder, TypeId type);

}  // namespace hlocheck::stablehlo
