#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "indexing",
                .summary = "Integers that wrap, indices out of bounds, and false promises of them.",
                .needs_abi = HLOCHECK_ABI(1, 1))
