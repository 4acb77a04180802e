#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "policy",
                .summary = "A project's own limits on ops, types and sizes, stated in its profile.",
                .builds_on = {}, .runs_after = {"structure", "shape"},
                .needs_abi = HLOCHECK_ABI(1, 1))
