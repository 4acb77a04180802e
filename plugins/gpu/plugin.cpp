#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "gpu",
                .summary = "What XLA's GPU pipeline demands of HLO once it has assigned layouts.",
                .builds_on = {}, .runs_after = {"structure", "shape", "fusion"})
