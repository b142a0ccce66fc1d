#!/bin/bash
# Compiles the launcher with $CC, or else with cc. Warnings are errors.
# Usage: compile-launcher.sh OUTPUT [OPTION]...
# The options replace those that optimise and link statically. SYSTEM=darwin compiles for macOS.
set -euo pipefail
output=$1
shift
sources=$(cd "$(dirname "$0")/../main/c" && pwd)
read -r -a compiler <<<"${CC:-cc}"
system=${SYSTEM:-${OSTYPE%%[-0-9]*}}

fail() {
  echo "hostgate: $1" >&2
  exit 1
}

type -P "${compiler[0]}" >/dev/null ||
  fail "no C compiler was found as ${compiler[0]}, and the launcher needs one: install it (Debian: apt-get install gcc libc6-dev; macOS: xcode-select --install), or name one in CC"
[[ -d $sources/$system ]] || fail "the launcher runs on Linux and macOS, not on $system"

compile() {
  "${compiler[@]}" "@$sources/compile_flags.txt" "$@" -o "$output" "$sources"/*.c "$sources/$system"/*.c
}

hardened=(-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fPIE)
if (($# > 0)); then
  compile "$@"
elif "${compiler[@]}" -fPIE -static-pie -x c -o "$output" - <<<'int main(void) { return 0; }' 2>/dev/null; then
  # A static program starts sooner, and LD_PRELOAD has no hold on it. Not every system can link one.
  compile "${hardened[@]}" -static-pie
else
  compile "${hardened[@]}"
fi
