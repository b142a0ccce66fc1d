# shellcheck shell=bash
# The steps of a plan, which must wait until just before the sandbox starts. The rest are in guards.sh.
# shellcheck disable=SC2034,SC2154 # Variables are shared with supervise.sh, guards.sh and undo.sh.

fence=() leases=() lease_descriptors=() private_descriptors=() links=() absent=()
depth=2 proof='' new_hooks='' new_config='' shield='' reports_status='' relay_pid='' keeper_pipe=''

add_filter() {
  find_free_descriptor
  eval "exec $fd<\"\$1\"" || fail 'cannot read the system-call filter'
  fence+=(--seccomp "$fd")
}

add_status() {
  fence+=(--json-status-fd "$status_pipe")
  reports_status=yes
}

add_marker() {
  find_free_descriptor
  eval "exec $fd>&$status_pipe" && fence+=("$fd")
}

cover_sockets() {
  local socket
  for socket; do
    [[ ! -S $socket ]] || fence+=(--ro-bind /dev/null "$socket")
  done
}
