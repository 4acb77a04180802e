#!/usr/bin/env bash
# Usage: exports.sh PLUGIN...
# Each plugin exports its entry function and nothing else, and needs no symbol of the host's.
set -euo pipefail
for plugin; do
  diff <(echo hlocheck_plugin_entry) <(nm --dynamic --defined-only --just-symbols "$plugin")
  diff /dev/null <(nm --dynamic --undefined-only "$plugin" | grep hlocheck)
done
