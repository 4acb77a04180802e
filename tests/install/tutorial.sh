#!/usr/bin/env bash
# Follows the tutorial of docs/plugins.md with the hlocheck on the PATH: runs its `sh` blocks in an
# empty folder, and looks for each line of its `text` blocks in what they print.
set -euo pipefail
page=$(cd "$(dirname "$0")/../../docs" && pwd)/plugins.md
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

blocks() { sed -n '/^## Tutorial/,/^## /p' "$page" | sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}"; }

blocks sh >commands
blocks text >expected
[[ -s commands && -s expected ]]
bash -e commands </dev/null | tee printed
if grep -vxFf printed expected; then
  echo "the tutorial shows the lines above, but its commands did not print them"
  exit 1
fi
