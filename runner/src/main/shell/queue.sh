# shellcheck shell=bash
# Waits for the resident JVM when many callers come at once. A JVM for each would keep all of them
# from their deadlines. Each wait ends while there is still time to start one.
# shellcheck disable=SC2154 # The launcher and client.sh set the variables used here.

pauses=(0.05 0.1 0.2 0.4 0.8)

# The pauses grow, so that those who wait leave the processors to the server.
pause() {
  ((SECONDS < deadline / 2)) && command -p sleep "${pauses[0]}" || return
  ((${#pauses[@]} == 1)) || pauses=("${pauses[@]:1}")
}

is_crowded() {
  local taken=("$server"/*.call)
  ((${#taken[@]} > 16))
}

# If few slots are taken and none can be had, the folder cannot be written to. A server that frees
# none is struck off.
await_slot() {
  while [[ -s $server/ready ]] && is_crowded; do
    if is_halted || ! pause; then : >|"$server/ready"; fi
    [[ -s $server/ready ]] && claim_slot "$@" && return
  done
  [[ -s $server/ready ]] && claim_slot "$@"
}

# Succeeds if a server that gives no sign of life may only be short of processor time.
is_starved() {
  is_crowded && ((SECONDS < deadline / 2)) && ! is_halted
}

# Only Linux tells.
is_halted() {
  local pid state=''
  [[ -d /proc/self ]] || return
  read -r pid <"$server/ready" && read -r _ _ state _ <"/proc/$pid/stat"
  [[ $state != [RSD] ]]
}

# Takes the file that names the caller who is starting a server. Succeeds once that is ready.
await_start() {
  local starter
  while [[ -e $1 ]]; do
    read -r starter <"$1"
    kill -0 "$starter" && pause || [[ ! -e $1 ]] || return
  done
} 2>/dev/null
