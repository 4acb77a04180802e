// The attributes that say which buffers share memory.
#pragma once

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// `{{0}: (1, {}, may-alias), ...}`
AttributeId ReadModuleAliases(Parser& in);

// `{{0}: (1, {}), ...}`
AttributeId ReadOperandAliases(Parser& in);

// `{(1, {}), ...}`
AttributeId ReadDonors(Parser& in);

}  // namespace hlocheck::hlo
