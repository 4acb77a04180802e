// The SDK's arithmetic on sizes, which serves the host too.
#pragma once

#include <hlocheck/sdk/arithmetic.h>

namespace hlocheck {

using sdk::BytesOfElements;
using sdk::DivideRoundingUp;
using sdk::SaturatingProduct;
using sdk::SaturatingSum;
using sdk::StoredBits;
using sdk::StoredBytes;

}  // namespace hlocheck
