#!/usr/bin/env bash
# Usage: abidiff.sh ABIDIFF C_COMPILER
# Compares today's headers with those of each release. Structs may only have grown past their old
# sizes, and constants and functions must be as they were.
set -euo pipefail
cd "$(dirname "$0")"
abidiff=$1 compiler=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Builds library $2 with the debug information of every type in the headers under $1, and of the
# functions that the release has.
describe() {
  {
    echo "#include <hlocheck/$header>"
    echo 'const hlocheck_plugin* hlocheck_plugin_entry(const hlocheck_host* host) { return 0; }'
    grep -v '^ *//' "$release/hlocheck/$header" | grep -oP 'hlocheck_\w+(?=\()' | sed 's/.*/__typeof__(&)* type_of_&;/'
  } | "$compiler" -xc - -g -fno-eliminate-unused-debug-types -shared -fPIC "-I$1" -o "$2" "${left_out[@]}"
}

# Prints the value that each of the release's constants has in the headers under $1.
constants() {
  {
    printf '#include <stdio.h>\n#include <hlocheck/%s>\nint main(void) {\n' "$header"
    grep -ohP 'HLOCHECK_\w+(?= =)' "$release"/hlocheck/{*,abi/*}.h | sed 's/.*/printf("& %d\\n", &);/'
    echo '}'
  } | "$compiler" -xc - "-I$1" -o "$work/constants" && "$work/constants"
}

# abidiff's status counts growth as a break, so its report decides.
verdict() {
  describe "$1" "$work/new.so"
  local status=0
  "$abidiff" --leaf-changes-only --non-reachable-types "$work/old.so" "$work/new.so" \
    >"$work/report" || status=$?
  # An enum may gain values.
  sed -i "/\[C\] 'enum /,/^$/d" "$work/report"
  if ((status & 3)); then
    echo unknown
  elif grep -qE "size hasn't changed|member (change|deletion)|[1-9][0-9]* ([Rr]emoved|Changed)" "$work/report" ||
    ! diff "$work/old.constants" <(constants "$1") >>"$work/report"; then
    echo broken
  else
    echo compatible
  fi
}

expect() {
  [[ $(verdict "$2") == "$1" ]] && return
  cat "$work/report"
  echo "against $release, $3 should be $1"
  exit 1
}

# Shows that the comparison can tell, on a copy of the frozen headers that sed has edited.
expect_of_edit() {
  cp -r "$release/hlocheck" "$work"
  sed -i "$2" "$work"/hlocheck/{*,abi/*}.h
  expect "$1" "$work" "the edit $2"
}

# Usage: compare_with FOLDER HEADER [FLAG...]. The flags leave out later extensions, which would
# renumber the nameless enums.
compare_with() {
  release=$1 header=$2 left_out=("${@:3}")
  describe "$release" "$work/old.so"
  constants "$release" >"$work/old.constants"
  expect compatible ../../core/include "today's ABI"
}

compare_with frozen plugin.h -DHLOCHECK_ABI_FLOW_H -DHLOCHECK_ABI_TABLES_H
expect_of_edit compatible 's/^} hlocheck_\(host\|op\);/int64_t later; &/'
expect_of_edit broken 's/^} hlocheck_module;/int32_t in_padding; &/'
expect_of_edit broken 's/uint32_t severity;/int64_t between; &/'
expect_of_edit broken 's/int64_t memory_space/double memory_space/'
expect_of_edit broken 's/(\*spelling)(/&int first, /; s/^} hlocheck_host;/int64_t later; &/'

compare_with frozen/1.1 hlocheck.h
expect_of_edit compatible 's/^} hlocheck_flow_extension;/int64_t later; &/'
expect_of_edit broken 's/(\*readers)(/&int first, /'
expect_of_edit broken 's/HLOCHECK_NODE_CARRY = 4/HLOCHECK_NODE_CARRY = 9/'
expect_of_edit broken 's/^uint32_t hlocheck_report_passed(/&int first, /'
