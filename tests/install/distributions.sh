#!/usr/bin/env bash
# Usage: distributions.sh [dist] [wheel] [git] [pre-commit]
# Installs the last commit in each of the ways that users do, moves the installation, and uses it.
# The first three are a whole build each, so this is for a release, and no part of `meson test`.
# It fetches nothing: $PYTHON needs venv, build and meson-python, and the last way needs pre-commit.
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
python=${PYTHON:-python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone -q "$tests/../.." source

move_and_use() {
  "$tests/installed.sh" "$1"
  mv "$1" "$1-moved"
  "$tests/installed.sh" "$1-moved"
}

pip_install() {
  "$python" -m venv --system-site-packages "$1"
  "$1/bin/pip" install --no-index --no-build-isolation --config-settings builddir=build "$2"
  move_and_use "$1"
}

try_dist() {
  meson setup packed source
  meson dist -C packed --no-tests
  mkdir unpacked
  tar -xf packed/meson-dist/hlocheck-*.tar.xz -C unpacked --strip-components 1
  meson setup --prefix "$work/from-dist" unpacked/build unpacked
  meson test -C unpacked/build --print-errorlogs
  meson install -C unpacked/build --quiet
  rm -rf unpacked
  move_and_use from-dist
}

try_wheel() {
  "$python" -m build --no-isolation --skip-dependency-check --wheel -Cbuilddir=build --outdir wheels source
  rm -rf source/build
  pip_install from-wheel wheels/*.whl
  PATH=$work/from-wheel-moved/bin:$PATH "$tests/tutorial.sh"
}

try_git() { pip_install from-git "git+file://$work/source"; }

# Uses the hlocheck that an earlier way installed, or else the one on the PATH.
try_pre-commit() (
  for folder in "$work"/*-moved/bin; do PATH=$folder:$PATH; done
  export PRE_COMMIT_HOME=$work/hooks
  pre-commit validate-manifest source/.pre-commit-hooks.yaml
  git init -q user && cd user
  cp ../source/docs/examples/faulty.hlo . && git add .
  said=$(pre-commit try-repo ../source hlocheck-system) && exit 1
  grep 'faulty.hlo:.*error' <<<"$said"
)

(($#)) || set -- dist wheel git pre-commit
for way; do "try_$way"; done
