#!/bin/bash
# The step of the GitHub Action, whose inputs action.yml describes. It starts in the checkout.
set -euo pipefail

root=$(cd "$(dirname "$0")/../../../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "::error title=hostgate::$1"
  exit 2
}

# Copies the file $1 to $2 as the base branch has it, so that a pull request cannot allow its own
# hosts. Fails if there is no such file.
copy_trusted() {
  if [[ -z $BASE_COMMIT ]]; then
    [[ -f $1 ]] && cp -- "$1" "$2"
  elif [[ -n $(git ls-tree --name-only "$BASE_COMMIT" -- "$1") ]]; then
    git cat-file blob "$BASE_COMMIT:./$1" >"$2" || fail "the base branch's policy or baseline cannot be read"
  else
    return 1
  fi
}

if [[ -n $BASE_COMMIT ]] && ! git cat-file -e "$BASE_COMMIT^{tree}" 2>/dev/null; then
  git fetch --quiet --no-tags --depth=1 origin "$BASE_COMMIT" ||
    fail "the base branch cannot be fetched: check out with fetch-depth 0, or keep the credentials"
fi

if ! copy_trusted "$INPUT_SETTINGS" "$scratch/settings.json"; then
  [[ $INPUT_SETTINGS == .hostgate/settings.json ]] || fail "the file that the input 'settings' names is not there"
  echo '{"sandbox": {}}' >"$scratch/settings.json"
fi
arguments=(--settings "$scratch/settings.json" --fail-on "$INPUT_FAIL_ON")
if [[ -n $INPUT_BASELINE ]] && copy_trusted "$INPUT_BASELINE" "$scratch/baseline.json"; then
  arguments+=(--baseline "$scratch/baseline.json")
fi
case $INPUT_SUPPRESSIONS in
  true) ;;
  false) arguments+=(--no-suppressions) ;;
  *) fail "the input 'suppressions' is true or false" ;;
esac
while IFS= read -r line; do
  [[ -z $line ]] || arguments+=("--exclude=$line")
done <<<"$INPUT_EXCLUDE"
arguments+=(--)
while IFS= read -r line; do
  [[ -z $line ]] || arguments+=("$line")
done <<<"$INPUT_PATHS"

# GitHub's runners have several JDKs, of which the default may be too old.
java_home=${JAVA_HOME_21_X64:-${JAVA_HOME_21_arm64:-${JAVA_HOME_17_X64:-${JAVA_HOME-}}}}
export JAVA_HOME=$java_home

# The summary only informs. The second run decides, and reports again what went wrong in this one.
if [[ -n $BASE_COMMIT && -n ${GITHUB_STEP_SUMMARY-} ]]; then
  "$root/hostgate" lint --diff "$BASE_COMMIT" "${arguments[@]}" >>"$GITHUB_STEP_SUMMARY" || true
fi
"$root/hostgate" lint --format github "${arguments[@]}"
