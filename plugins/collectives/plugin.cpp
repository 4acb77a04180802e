#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "collectives",
                .summary = "Devices that wait for each other forever, or silently disagree.",
                .runs_after = {"gpu"}, .needs_abi = HLOCHECK_ABI(1, 1))
