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

PATH="$work/moved prefix/bin:$PATH"
"$tests/tutorial.sh"
cd "$work"
hlocheck plugin new in-c --lang c
meson setup --werror in-c/build in-c
meson test -C in-c/build --print-errorlogs
