#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "fusion",
                .summary = "A fusion owns its body, matches its signature and keeps its values.",
                .builds_on = {}, .runs_after = {"structure", "shape"})
