#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "random", .summary = "Random numbers that are meant to differ, but repeat.",
                .needs_abi = HLOCHECK_ABI(1, 1))
