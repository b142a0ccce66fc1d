#!/bin/bash
# Builds a commit, uses it as a person would, and keeps all that it stored in the folder VERSION.
# README.md describes the result. No command in here contacts a host.
# Usage: record.sh COMMIT VERSION
set -euo pipefail
commit=$1 version=$2
releases=$(cd "$(dirname "$0")" && pwd)
# Not in /tmp, which the sandbox leaves writable.
work=$(mktemp -d "${TMPDIR:-/var/tmp}/record.XXXXXX")
trap 'rm -rf "$work"' EXIT
checkout=$work/checkout root=$work/root

hostgate() {
  env -i PATH="$PATH" HOME="$root/home" XDG_RUNTIME_DIR="$root/runtime" HOSTGATE_SERVER=off \
    ${session:+"HOSTGATE_SESSION=$session"} "$checkout/hostgate" "$@"
}

store_settings_and_trust() {
  cat >"$root/home/.config/hostgate/settings.json" <<'END'
// The user's own comment.
{"sandbox": {
  "excludedCommands": ["docker *"],
  "filesystem": {"denyRead": ["~/diary"]},
  "network": {"commands": [{"match": "acme sync *", "hosts": ["acme.test:443"]}]},
}}
END
  echo '{"sandbox": {"network": {"allowedDomains": ["team.test"]}}}' >.hostgate/settings.json
  hostgate trust --yes
  hostgate net allow --forever forever.test
  hostgate net deny --forever denied.test
  hostgate net allow --project project.test
}

store_sessions_and_requests() {
  hostgate net allow session.test:443
  hostgate net deny session-denied.test
  session=named hostgate net open
  # shellcheck disable=SC2016
  hostgate net request --command 'curl "$(./approved)"'
  hostgate net review <<<o
  hostgate net request requested.test:443 --reason 'the tests fetch a schema'
  # shellcheck disable=SC2016
  hostgate net request --command 'curl "$(./waiting)"'
}

store_log_and_baseline() {
  hostgate run 'if [ -e never ]; then curl https://forever.test; fi'
  hostgate run 'if [ -e never ]; then curl https://unlisted.test; fi'
  hostgate run 'if [ -e never ]; then curl https://denied.test; fi' || (($? == 126))
  # shellcheck disable=SC2016
  printf '#!/bin/sh\ncurl https://known.test/a\ncurl "$MIRROR"\n' >fetch.sh
  hostgate lint --fail-on all --write-baseline .hostgate/baseline.json
}

store_hooks() {
  local agent
  for agent; do
    hostgate install "$agent"
    hostgate install --project --check-only "$agent"
  done
}

store_paths_credentials_and_held_changes() {
  mkdir "$root/shared"
  hostgate path allow "$root/shared"
  hostgate auth allow --env ACME_TOKEN forever.test
  hostgate run 'touch ~/blocked' || (($? == 1))
  hostgate run 'echo "echo held" >.git/hooks/pre-commit'
  echo '{"sandbox": {"filesystem": {"denyRead": ["secret"]}}}' >.hostgate/settings.local.json
  hostgate run true
}

# Under their own names, the copies would count as settings and scripts of this repository.
keep() {
  local file copy
  rm -rf "${releases:?}/$version"
  while IFS= read -r -d '' file; do
    copy=$releases/$version${file//\/.//dot-}.txt
    mkdir -p "${copy%/*}"
    sed -e "s|$checkout|@HOSTGATE@|g" -e "s|$root|@ROOT@|g" "$root$file" >"$copy"
  done < <(find "$root" \( -name .git -o -name caches \) -prune -o -type f ! -empty -printf '/%P\0')
}

mkdir -p "$checkout" "$root"/{home/{.config/hostgate,.claude},project/.hostgate}
mkdir -m 700 "$root/runtime"
git -C "$releases/../.." archive "$commit" | tar -x -C "$checkout"
"$checkout/hostgate" --version
cd "$root/project"
git init --quiet
store_settings_and_trust
store_sessions_and_requests
store_log_and_baseline # hostgate: ignore unlisted-host the hosts are named, but never contacted
echo '{"model": "own", "hooks": {"PreToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "own-hook"}]}]}}' \
  >"$root/home/.claude/settings.json"
store_hooks claude codex gemini cursor copilot pi
if [[ $version != 0.1.0 ]]; then
  store_hooks opencode droid cline qwen
  store_paths_credentials_and_held_changes
fi
keep
