#!/usr/bin/env bash
# Usage: symbols.sh LIBRARY
# The library exports just what its header declares, and calls nothing that owns the process.
set -euo pipefail
header=$(dirname "$0")/../../core/include/hlocheck/hlocheck.h
diff <(grep -v '^ *//' "$header" | grep -oP 'hlocheck_\w+(?=\()' | sort) \
  <(nm --dynamic --defined-only --just-symbols "$1" | sort)
diff /dev/null <(nm --dynamic --undefined-only --just-symbols "$1" |
  grep -E '^(sigaction|sigaltstack|signal|mallopt|fork|_?exit|quick_exit)(@|$)')
