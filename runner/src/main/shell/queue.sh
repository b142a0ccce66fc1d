# shellcheck shell=bash
# Waits for a slot of the resident JVM when all are taken. Each is free again within milliseconds,
# whereas a JVM for each caller would keep all of them from their deadlines.
# shellcheck disable=SC2154 # The launcher and client.sh set the variables used here.

# Gives up on a server that has been struck off, and while there is time left to start a JVM.
await_slot() {
  local taken=("$server"/*.call)
  # With few taken, it is the folder that cannot be written to.
  ((${#taken[@]} > 1)) || { claim_slot "$@"; return; }
  while [[ -s $server/ready ]] && ((SECONDS < deadline / 2)); do
    command -p sleep 0.1
    ! claim_slot "$@" || return 0
  done
  return 1
}
