#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "sharding",
                .summary = "Shardings, meshes, Shardy's ops, and the shapes that each device gets.",
                .builds_on = {}, .runs_after = {"structure", "shape"})
