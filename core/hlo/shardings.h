// Whether a sharding suits its value, and whether its devices fill its tiles, is left to plugins.
#pragma once

#include "core/hlo/parser.h"

namespace hlocheck::hlo {

// `{devices=[2,1]0,1}`, `{{replicated}, {manual}}`, `{mesh['x'=2], [{'x'}, {}]}`
AttributeId ReadSharding(Parser& in);

// `{kind="sharding", entry={...}, exit={...}}`
AttributeId ReadDomain(Parser& in);

}  // namespace hlocheck::hlo
