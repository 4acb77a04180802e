// `{op_name="..." source_line=3}`. It is checked and not kept: HloDetails reads it again on demand.
#pragma once

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// Where the metadata at `at` ends, if it is right and is written as XLA prints it; else null.
[[gnu::noinline]] const char* PrintedMetadataEnd(const char* at);

[[gnu::noinline]] void SkipMetadata(Parser& in);

}  // namespace hlocheck::hlo
