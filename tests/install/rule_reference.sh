#!/usr/bin/env bash
# Usage: rule_reference.sh HLOCHECK
set -euo pipefail
unset HLOCHECK_PLUGIN_PATH
if ! "$1" rules --markdown | diff -u "$(dirname "$0")/../../docs/rules.md" -; then
  echo "docs/rules.md is stale; run: ./dev run rules --markdown >docs/rules.md"
  exit 1
fi
