#!/usr/bin/env bash
# Usage: headers.sh COMPILER
# The headers compile cleanly as C11 and C++20, each by itself, and keep the layout of ABI 1.0.
set -euo pipefail
cd "$(dirname "$0")"
include=../../core/include
compile=("$1" -fsyntax-only -Wall -Wextra -Wpedantic -Werror "-I$include")

compile_header() { echo "#include \"$1\"" | "${compile[@]}" "${@:2}" -; }

for header in "$include"/hlocheck/{plugin.h,hlocheck.h,abi/*.h} frozen/layout.h; do
  compile_header "$header" -xc -std=c11
  compile_header "$header" -xc++ -std=c++20
done
compile_header "$include/hlocheck/sdk.h" -xc++ -std=c++20
