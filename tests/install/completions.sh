#!/usr/bin/env bash
# Usage: completions.sh HLOCHECK MAN_PAGE BASH ZSH FISH
set -euo pipefail
PATH=$(dirname "$(realpath "$1")"):$PATH

# Every flag that the program's help lists is in the man page and in each shell's completion.
for command in '' check fix rules 'plugin new' 'plugin test'; do
  # shellcheck disable=SC2086
  for flag in $(hlocheck $command --help | grep -oP '^  (-\w,)?--\K[a-z-]+'); do
    for file in "${@:2}"; do
      grep -qE -- "(--|-l )$flag\b" <(tr -d '\134' <"$file" | sed 's/f[BIR]/ /g') ||
        { echo "$file lacks --$flag"; exit 1; }
    done
  done
done

# shellcheck source=/dev/null
source "$3"
cd "$(dirname "$0")"

# Completes the last word of line $1 in Bash, and expects exactly $2.
expect() {
  read -ra COMP_WORDS <<<"$1"
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _hlocheck hlocheck "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
  diff <(echo "$1: $2") <(echo "$1: ${COMPREPLY[*]}")
}
expect 'hlocheck plu' plugin
expect 'hlocheck -v plugin n' new
expect 'hlocheck plugin new --lang c' 'c cpp'
expect 'hlocheck fix --di' --diff
expect 'hlocheck check --dif' ''
expect 'hlocheck check --profile str' strict
expect 'hlocheck --ignore dead-ops.none' ''
expect 'hlocheck rules composite.inconsistent-si' composite.inconsistent-signature
expect 'hlocheck check completions.' completions.sh
