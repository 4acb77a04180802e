#!/usr/bin/env bash
# Usage: install.sh BUILD_FOLDER
# Installs the build, moves the installation, and uses it as a plugin author would.
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

meson install -C "$1" --no-rebuild --quiet --destdir "$work/staged"
program=$(find "$work/staged" -path '*/bin/hlocheck')
mv "${program%/bin/hlocheck}" "$work/moved prefix"
"$tests/installed.sh" "$work/moved prefix"

# The C example, built as its comment says.
ln -s "moved prefix" "$work/prefix"
of_library() { PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig pkg-config "$@" libhlocheck; }
read -ra flags < <(of_library --cflags --libs)
cc "$tests/../../host/library/example.c" -Wall -Werror "${flags[@]}" -o "$work/example"
said=$(LD_LIBRARY_PATH=$work/prefix/lib "$work/example" "$(of_library --variable=plugindir)") && exit 1
[[ $said == 'line 3: abs declares `f32[5]` but produces `f32[4]`' ]]

PATH="$work/moved prefix/bin:$PATH"
"$tests/tutorial.sh"
cd "$work"
hlocheck plugin new in-c --lang c
meson setup --werror in-c/build in-c
meson test -C in-c/build --print-errorlogs
