#pragma once

#include "core/formats/mlir/bytecode/container.h"
#include "core/formats/mlir/details.h"

namespace hlocheck::bytecode {

// Gives `details` a location for each of the file's attributes, so that an attribute's index is a
// LocationId. Those that are no locations are unknown.
void DecodeLocations(const Container& file, stablehlo::MlirDetails& details);

}  // namespace hlocheck::bytecode
