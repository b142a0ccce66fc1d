# shellcheck shell=bash
# The steps of a plan, which must wait until just before the sandbox starts. The rest are in guards.sh.
# shellcheck disable=SC2034,SC2154 # Variables are shared with supervise.sh, guards.sh and undo.sh.

fence=() leases=() lease_descriptors=() private_descriptors=() links=() absent=()
depth=2 proof='' new_hooks='' new_config='' shield='' reports_status='' relay_pid='' undoing=''

# The relay tells a signal to the whole group from one to the launcher, by getting it too.
start_relay() {
  find_free_descriptor
  relay_pipe=$fd
  private_descriptors+=("$fd")
  eval "exec $fd> >(be_relay >/dev/null 2>&1)"
  relay_pid=$!
}

be_relay() {
  local signal seen=' '
  for signal in "${relayed_signals[@]}"; do
    # shellcheck disable=SC2064
    trap "seen+='$signal '" "$signal"
  done
  load relay
  relay_signals
}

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
