"""`python -m hlocheck`."""

import sys

# Python put the working directory first, and that may be a stranger's checkout.
if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

from ._command import main

sys.exit(main(sys.argv[1:]))
