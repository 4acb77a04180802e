#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "composite",
                .summary = "A composite is well described, and its decomposition stands alone.",
                .builds_on = {}, .runs_after = {"structure", "shape"})
