#include <hlocheck/sdk.h>

HLOCHECK_PLUGIN(.name = "numerics",
                .summary =
                    "Valid programs that give NaN, lose their precision or sum the wrong thing.",
                .needs_abi = HLOCHECK_ABI(1, 1))
