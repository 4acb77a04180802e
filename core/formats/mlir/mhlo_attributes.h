// MHLO, and StableHLO before 1.0, have tensors where StableHLO has arrays. Early MHLO also has
// strings for enumerators, and a dictionary for a channel.
#pragma once

#include <vector>

#include "core/formats/mlir/attribute_maker.h"
#include "core/formats/mlir/op_table.h"

namespace hlocheck::stablehlo {

// Gives such attributes of `op` the forms that StableHLO has today. One that is not of the right
// kind stays as it is, for the assembler to report.
void UpgradeMhloAttributes(const Module& module, AttributeMaker& maker, const OpInfo& op,
                           std::vector<Entry>& entries);

}  // namespace hlocheck::stablehlo
