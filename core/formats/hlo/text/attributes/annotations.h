// The attributes that tell where an op came from, or pass hints to a back end.
#pragma once

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// `{visualizing_index=0, name=1.5}`
void SkipStatistics(Parser& in);

// `{{"a"} : {"b"}, "HloModule ..."}`
void SkipRecoveryTable(Parser& in);

// `{({"a"}, {"b" {0}})}`: the tuple index of each leaf, or kNone for `{[synthetic_call]}`.
AttributeId ReadOrigin(Parser& in);

// `{name="text", other={"json": 1}}`
AttributeId ReadFrontendAttributes(Parser& in);

// `{mode=highest}` or `{tolerance={atol=0,rtol=0,ulps=2}}`
AttributeId ReadResultAccuracy(Parser& in);

// `{lhs={sparsity=2x4 dimension=1 stride=1}}`
AttributeId ReadSparsity(Parser& in);

}  // namespace hlocheck::hlo
