#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "structure",
                .summary = "Parameters, signatures, aliasing, channels and the call graph.",
                .builds_on = {})
