#!/usr/bin/env bash
# Usage: abidiff.sh ABIDIFF C_COMPILER
# Compares today's headers with those of ABI 1.0. Structs may only have grown past their old sizes.
set -euo pipefail
cd "$(dirname "$0")"
abidiff=$1 compiler=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Builds library $2 with the debug information of every type in the headers under $1.
describe() {
  {
    grep '^#include <hlocheck' frozen/layout.h
    echo 'const hlocheck_plugin* hlocheck_plugin_entry(const hlocheck_host* host) { return 0; }'
  } | "$compiler" -xc - -g -fno-eliminate-unused-debug-types -shared -fPIC "-I$1" -o "$2" \
    -DHLOCHECK_ABI_FLOW_H -DHLOCHECK_ABI_TABLES_H # Later extensions would renumber the nameless enums.
}

# abidiff's status counts growth as a break, so its report decides.
verdict() {
  describe "$1" "$work/new.so"
  local status=0
  "$abidiff" --leaf-changes-only --non-reachable-types "$work/old.so" "$work/new.so" \
    >"$work/report" || status=$?
  # An enum may gain values, and headers.sh holds each to its old ones.
  sed -i "/\[C\] 'enum /,/^$/d" "$work/report"
  if ((status & 3)); then
    echo unknown
  elif grep -qE "size hasn't changed|member (change|deletion)|[1-9][0-9]* ([Rr]emoved|Changed)" "$work/report"; then
    echo broken
  else
    echo compatible
  fi
}

expect() {
  [[ $(verdict "$2") == "$1" ]] && return
  cat "$work/report"
  echo "$3 should be $1"
  exit 1
}

# Shows that the comparison can tell, on a copy of the frozen headers that sed has edited.
expect_of_edit() {
  cp -r frozen/hlocheck "$work"
  sed -i "$2" "$work"/hlocheck/abi/*.h
  expect "$1" "$work" "the edit $2"
}

describe frozen "$work/old.so"
expect compatible ../../core/include "today's ABI"
expect_of_edit compatible 's/^} hlocheck_\(host\|op\);/int64_t later; &/'
expect_of_edit broken 's/^} hlocheck_module;/int32_t in_padding; &/'
expect_of_edit broken 's/uint32_t severity;/int64_t between; &/'
expect_of_edit broken 's/int64_t memory_space/double memory_space/'
expect_of_edit broken 's/(\*spelling)(/&int first, /; s/^} hlocheck_host;/int64_t later; &/'
