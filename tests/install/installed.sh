#!/usr/bin/env bash
# Usage: installed.sh PREFIX
# An installation has all its parts, and checks a module with all its plugins.
set -euo pipefail
unset HLOCHECK_PLUGIN_PATH
project=$(cd "$(dirname "$0")/../.." && pwd)
prefix=$(realpath "$1")
cd "$prefix"

ls share/{man/man1/hlocheck.1,hlocheck/profiles/default.toml,doc/hlocheck/plugins.md} \
  share/{bash-completion/completions/hlocheck,zsh/site-functions/_hlocheck} \
  share/fish/vendor_completions.d/hlocheck.fish >/dev/null
diff -r "$project/core/include/hlocheck" "$(bin/hlocheck --include-dir)/hlocheck"
[[ $(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --variable=includedir hlocheck) -ef include ]]

turn_on=()
for folder in "$project"/plugins/*/; do
  name=$(basename "$folder" | tr _ -)
  [[ $name == examples ]] || turn_on+=(--set "plugins.$name.enabled=true")
done
status=0
said=$(bin/hlocheck --isolated -v "${turn_on[@]}" "$project/docs/examples/faulty.hlo" 2>&1) || status=$?
loaded=$(grep -cF "from $prefix/lib/hlocheck/plugins/" <<<"$said" || true)
if ((status != 1 || loaded != ${#turn_on[@]} / 2)) || [[ $said != *'[shape.'* ]]; then
  echo "$said"
  exit 1
fi
echo "$prefix: checked a module with $loaded plugins"
