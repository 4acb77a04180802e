#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "shape",
                .summary = "Infers each op's result, and checks its operands and attributes.",
                .builds_on = {}, .runs_after = {"structure"}, .needs_abi = HLOCHECK_ABI(1, 1))
