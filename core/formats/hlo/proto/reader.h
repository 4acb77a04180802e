#pragma once

#include "core/ir/builder.h"

namespace hlocheck::proto {

// Of an input for which CountEnvelopes has an answer. Throws Refusal if its bytes are broken.
void ReadProto(Builder& builder);

}  // namespace hlocheck::proto
